// An export's start.mjs: `node start.mjs SUBMISSION RESULT [WITHHELD...]`. It unpacks the grader and hands over to it.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { removeTree } from "../../base/trees.ts";
import { BUNDLE_FILE, PARTS, unpackBundle } from "../bundle.ts";

const here = dirname(fileURLToPath(import.meta.url));
const [submission, result, ...withheld] = process.argv.slice(2).map((path) => resolve(path));
if (submission === undefined || result === undefined) throw new Error("start.mjs needs a submission and a result file");

const bundle = mkdtempSync(join(tmpdir(), "toolgrade-export-"));
process.once("exit", () => removeTree(bundle));
// All is private until the grader opens the parts that student code needs.
for (const [name, content] of Object.entries(unpackBundle(readFileSync(join(here, BUNDLE_FILE))))) {
  mkdirSync(dirname(join(bundle, name)), { recursive: true, mode: 0o700 });
  writeFileSync(join(bundle, name), content, { mode: 0o700 });
}
// The platform may have started us among the student's files, where a .python-version would choose the interpreter.
process.chdir(bundle);
const { runJob }: typeof import("./job.ts") = await import(pathToFileURL(join(PARTS.grader, "dist", "job.js")).href);
process.exitCode = (await runJob({ bundle, submission, result, withheld: [here, ...withheld] })) ? 0 : 2;
