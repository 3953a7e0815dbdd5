// Writes the files that are derived from others. With --check it writes nothing, and fails where one is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compile } from "json-schema-to-typescript";
import { root } from "./checkout.mjs";
import { fromSource } from "./from-source.mjs";

/** @type {typeof import("../graders/authoring/new/typescript-types.ts")} */
const { typescriptTypes } = await fromSource("authoring/new/typescript-types.ts");
/** @type {typeof import("../graders/lesson/points-table.ts")} */
const { assignmentFile, withPointsTable } = await fromSource("lesson/points-table.ts");

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), "utf8");

/** @returns {Promise<[path: string, content: string][]>} */
function schemaTypes() {
  const schemas = readdirSync(join(root, "graders/schemas")).filter((name) => name.endsWith(".schema.json"));
  return Promise.all(
    schemas.map(async (name) => [
      `graders/schemas/${name.replace(".schema.json", ".generated.ts")}`,
      await compile(JSON.parse(read(`graders/schemas/${name}`)), name, {
        additionalProperties: false,
        bannerComment: `// Generated from ${name} by \`npm run generate\`.`,
      }),
    ]),
  );
}

/** @returns {Promise<[path: string, content: string][]>} */
async function lessonTypes() {
  const lessons = readdirSync(join(root, "lessons")).filter((id) =>
    existsSync(join(root, "lessons", id, "tools.json")),
  );
  const files = lessons.map(async (id) => {
    const types = await typescriptTypes(JSON.parse(read(`lessons/${id}/tools.json`)), true);
    return /** @type {[string, string]} */ ([`lessons/${id}/starters/typescript/tools.generated.ts`, types]);
  });
  return Promise.all(files);
}

/** @returns {[path: string, content: string][]} */
function assignments() {
  const lessons = readdirSync(join(root, "lessons")).filter((id) =>
    existsSync(join(root, "lessons", id, "lesson.json")),
  );
  return lessons.flatMap((id) =>
    /** @type {const} */ (["en", "zh-CN", "zh-TW"]).map((lang) => {
      const path = `lessons/${id}/${assignmentFile(lang)}`;
      /** @type {import("../graders/schemas/manifest.generated.ts").Manifest} */
      const { groups } = JSON.parse(read(`lessons/${id}/lesson.json`));
      const content = withPointsTable(
        read(path),
        groups.flatMap((group) => group.checks),
        lang,
      );
      if (!content.includes("<!-- /points -->")) throw new Error(`${path} needs a line <!-- points -->.`);
      return /** @type {[string, string]} */ ([path, content]);
    }),
  );
}

/**
 * The template holds the default lesson's assignment and starters, and the schema of its toolgrade.json.
 * @param {Map<string, string>} generated Files that may not be written yet.
 * @returns {[path: string, content: string][]}
 */
function templateCopies(generated) {
  const lesson = `lessons/${JSON.parse(read("lessons/index.json")).default}`;
  /** @param {string} folder */
  const within = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
  const assignments = within(lesson).filter((path) => basename(path).startsWith("ASSIGNMENT."));
  const starters = within(`${lesson}/starters`).flatMap(within);
  const copies = [...assignments, ...starters].filter((path) => !path.endsWith("__pycache__"));
  return [
    ["student-template/.toolgrade/config.schema.json", read("graders/schemas/config.schema.json")],
    ...copies.map(
      (path) =>
        /** @type {[string, string]} */ ([`student-template/${basename(path)}`, generated.get(path) ?? read(path)]),
    ),
  ];
}

const sources = [...(await schemaTypes()), ...(await lessonTypes()), ...assignments()];
const derived = [...sources, ...templateCopies(new Map(sources))];
const stale = derived.filter(([path, content]) => !existsSync(join(root, path)) || read(path) !== content);
if (process.argv.includes("--check")) {
  for (const [path] of stale) console.error(`${path} is stale: run \`npm run generate\`.`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  for (const [path, content] of stale) writeFileSync(join(root, path), content);
}
