import { readFileSync } from "node:fs";
import which from "which";
import { packagePath } from "../../graders/base/package.ts";
import { type GradeOptions, gradeSubmission } from "../../graders/grade/grade.ts";
import { settle } from "../../graders/grade/settings.ts";
import { openSandbox } from "../../graders/runtime/sandbox/open-sandbox.ts";
import type { Config, ProgramKind } from "../../graders/schemas/config.generated.ts";
import type { Report } from "../../graders/schemas/report.generated.ts";
import { type Files, folderWith } from "../support/grading.ts";

export const lacks = (program: string): boolean => which.sync(program, { nothrow: true }) === null;
export const sandbox = await openSandbox().catch(() => undefined);

const sample = (file: string): string => readFileSync(packagePath("tests/submissions/programs", file), "utf8");
export const RIGHT_PERL = sample("main.pl");
export const RIGHT_SERVER = sample("server.mjs");

export const PERL: ProgramKind = { protocol: "lines", file: "main.pl", command: ["perl", "main.pl"] };
export const SERVER: ProgramKind = { protocol: "mcp", file: "server.mjs", command: ["node", "server.mjs"] };
export const COURSE: Config = { programs: [PERL, SERVER], nodeModules: packagePath("node_modules"), timeScale: 5 };
export const NEED_SEAMS = ["no-fabricated-success", "rejects-before-running", "no-code-execution"];

export async function gradeIn(course: Config, files: Files, overrides: Partial<GradeOptions> = {}): Promise<Report> {
  const options = await settle({ lang: "en" }, { ...COURSE, ...course });
  return gradeSubmission(folderWith(files), { ...options, ...overrides });
}

export function withStatus(report: Report, wanted: string): string[] {
  return report.checks.filter(({ status }) => status === wanted).map(({ id }) => id);
}
