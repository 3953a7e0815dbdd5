import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Schema, Validator } from "@cfworker/json-schema";
import type { Report } from "../../schemas/report.generated.ts";
import reportSchema from "../../schemas/report.schema.json" with { type: "json" };
import type { Folder } from "./folder.ts";

export const REPORTS = join("state", "reports");

const validator = new Validator(reportSchema as Schema, "7");

/** Undefined also for a damaged file. */
export function reportAt(path: string): Report | undefined {
  try {
    const report: Report = JSON.parse(readFileSync(path, "utf8"));
    return validator.validate(report).valid && addsUp(report) ? report : undefined;
  } catch {
    return undefined;
  }
}

function addsUp({ checks, score, maxScore, passed }: Report): boolean {
  const sum = (field: "points" | "maxPoints"): number => checks.reduce((total, check) => total + check[field], 0);
  const allPass = checks.every(({ status }) => status === "pass" || status === "skipped");
  return checks.length > 0 && score === sum("points") && maxScore === sum("maxPoints") && (allPass || !passed);
}

export function keptReport(folder: string, key: string): Report | undefined {
  return reportAt(join(folder, REPORTS, `${key}.json`));
}

export function keepReport(folder: Folder, key: string, report: Report): Promise<void> {
  return folder.save(join(REPORTS, `${key}.json`), JSON.stringify(report));
}
