import { readFileSync } from "node:fs";
import { type Schema, Validator } from "@cfworker/json-schema";
import { GraderError, messageOf } from "./errors.ts";
import { nearestName } from "./suggest.ts";
import { text } from "./text.ts";

/** Reads a JSON file that a person may have edited. Errors name the file and, given a schema, the field. */
export function readJsonFile<T>(path: string, schema?: object): T {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
  } catch (cause) {
    const reason = messageOf(cause);
    throw new GraderError(
      text(
        `${path} can't be read as JSON saved in UTF-8: ${reason}`,
        `无法把 ${path} 作为 UTF-8 编码的 JSON 读取：${reason}`,
        `無法將 ${path} 當作 UTF-8 編碼的 JSON 讀取：${reason}`,
      ),
      { cause },
    );
  }
  return schema ? validated<T>(value, schema, path) : (value as T);
}

/** `path` is the file that the value came from. */
export function validated<T>(value: unknown, schema: object, path: string): T {
  const { errors } = new Validator(schema as Schema, "7").validate(value);
  // The errors lead from the top of the document down to the cause.
  const at = errors.findLastIndex((each) => each.keyword !== "false");
  const [cause, refused] = [errors[at], errors[at + 1]];
  if (!cause) return value as T;
  const field = decodeURI(cause.instanceLocation.slice(1)) || "/";
  if (cause.keyword !== "additionalProperties" || !refused) throw fieldError(path, field, cause.error);
  const name = decodeURI(refused.instanceLocation.split("/").at(-1) ?? "");
  const known = Object.keys(schemaAt(schema as Schema, cause.keywordLocation).properties ?? {});
  throw fieldError(path, field, noSuch("field", name, known));
}

/** The schema that holds a keyword. */
function schemaAt(root: Schema, keywordLocation: string): Schema {
  const follow = (steps: string[]): Schema =>
    steps.reduce((at, step) => (step === "$ref" ? follow(String(at.$ref).split("/").slice(1)) : at[step]), root);
  return follow(keywordLocation.split("/").slice(1, -1));
}

/** The reason to give for a name that is not one of the known. */
export function noSuch(kind: string, name: string, known: readonly string[]): string {
  const nearest = known.length > 0 ? ` The nearest is "${nearestName(name, known)}", of: ${known.join(", ")}.` : "";
  return `there is no ${kind} "${name}".${nearest}`;
}

export function fieldError(path: string, field: string, reason: string): GraderError {
  return new GraderError(
    text(
      `${path}, field ${field}: ${reason}`,
      `${path} 的字段 ${field} 有误：${reason}`,
      `${path} 的欄位 ${field} 有誤：${reason}`,
    ),
  );
}
