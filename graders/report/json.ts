import { asJsonEscape } from "../base/json.ts";
import type { Report } from "../schemas/report.generated.ts";

// JSON.stringify leaves these as they are: controls that some terminals obey, characters that hide or reorder
// text, and the bracket that would make a workflow command in a GitHub Actions log.
const UNSAFE_IN_A_LOG = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g;

/** A JSON document that is safe to print. It parses to exactly the value given. */
export function jsonDocument(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(UNSAFE_IN_A_LOG, asJsonEscape)}\n`;
}

export const renderJson = (report: Report): string => jsonDocument(report);
