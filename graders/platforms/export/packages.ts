// The packages that a course lets submissions import.

import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { execa } from "execa";
import { GraderError } from "../../base/errors.ts";
import { isJsonObject, parseJson } from "../../base/json.ts";
import { readJsonFile } from "../../base/json-file.ts";
import { text } from "../../base/text.ts";
import { copyTree } from "../../base/trees.ts";
import type { PackageJson } from "../../handout/hand-out.ts";
import { type Lesson, MANIFEST_FILE } from "../../lesson/lesson.ts";

/** The grader, which holds solutions, with the esbuild that its first release needed; and what tools keep there, such as where npm fetched from. */
const LEFT_OUT = /(^|node_modules[\\/])(toolgrade|@?esbuild|\.(?!pnpm$)[^\\/]+)$/;
const FETCH_MS = 300_000;

export function copyPackages(folder: string, to: string): void {
  const from = realpathSync(folder);
  const keeps = (path: string): boolean => {
    if (LEFT_OUT.test(relative(from, path))) return false;
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) throw linkError(path);
    if (stats.isFile() && isNative(path)) throw nativeError(path);
    return !(stats.isDirectory() && existsSync(join(path, MANIFEST_FILE)));
  };
  copyTree(from, to, keeps);
}

function isNative(file: string): boolean {
  const manifest = basename(file) === "package.json" ? parseJson(readFileSync(file, "utf8")) : undefined;
  return file.endsWith(".node") || (isJsonObject(manifest) && manifest.cpu !== undefined);
}

/** The packages that the TypeScript starter asks for, with their ranges. */
export function starterPackages(lesson: Lesson): Readonly<Record<string, string>> {
  const manifest = join(lesson.folder, "starters", "typescript", "package.json");
  return (existsSync(manifest) && readJsonFile<PackageJson>(manifest).dependencies) || {};
}

/** Has the user's own npm install the starter's packages. Undefined where there are none, or npm can't get them. */
export async function fetchStarterPackages(lesson: Lesson, scratch: string): Promise<string | undefined> {
  const dependencies = starterPackages(lesson);
  if (Object.keys(dependencies).length === 0) return undefined;
  mkdirSync(scratch, { recursive: true });
  writeFileSync(join(scratch, "package.json"), JSON.stringify({ dependencies }));
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--fetch-retries=0"];
  const npm = await execa("npm", ["install", "--prefix", scratch, ...flags], {
    reject: false,
    stdin: "ignore",
    timeout: FETCH_MS,
  });
  return npm.failed ? undefined : join(scratch, "node_modules");
}

const linkError = (path: string): GraderError =>
  new GraderError(
    text(
      `${path} is a link, which an export can't hold. Install the packages with \`npm install --install-links\`.`,
      `${path} 是链接，无法放入导出包。请用 \`npm install --install-links\` 安装软件包。`,
      `${path} 是連結，無法放入匯出檔。請用 \`npm install --install-links\` 安裝套件。`,
    ),
  );

const nativeError = (path: string): GraderError =>
  new GraderError(
    text(
      `${path} belongs to a package for one system only. Give --node-modules a folder with just the plain JavaScript packages that submissions import.`,
      `${path} 所属的软件包只适用于某一种系统。请让 --node-modules 指向只含作业所需的纯 JavaScript 软件包的文件夹。`,
      `${path} 所屬的套件只適用於某一種系統。請讓 --node-modules 指向只含作業所需的純 JavaScript 套件的資料夾。`,
    ),
  );
