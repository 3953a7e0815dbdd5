// A trace follows objects, and loses a value that is a boolean or was written into text. The source may still show its line.
import type { Grading } from "../kit/check.ts";
import { onlyLineWith } from "../kit/only-line.ts";
import type { SourceLocation } from "../schemas/report.generated.ts";

const WRITES_JSON = /\b(stringify|dumps)\(/;
const TYPE = "(?:string|number|boolean|str|int|float|bool)\\b";

/** The line that gave a result's field its value, starting from the one that the trace leads to. */
export function lineOfField(grading: Grading, field: string, traced?: SourceLocation): SourceLocation | undefined {
  if (!/^\w+$/.test(field)) return traced;
  const setsField = new RegExp(`\\b${field}["']? *(?::(?! *${TYPE})|=(?!=))|[{,] *${field} *[,}]`);
  const onlyWrites = WRITES_JSON.test(traced?.code ?? "") && !traced?.code?.includes(field);
  const line = (onlyWrites && onlyLineWith(grading, [setsField])) || traced;
  const fromVariable = new RegExp(`\\b${field}["']? *[:=] *([a-z_]\\w*) *[,})]|[{,] *(${field}) *[,}]`);
  const [, named, shorthand] = fromVariable.exec(line?.code ?? "") ?? [];
  const variable = named ?? shorthand;
  return (variable && onlyLineWith(grading, [new RegExp(`^((const|let|var) +)?${variable} *(:[^=]+)?=(?!=)`)])) || line;
}
