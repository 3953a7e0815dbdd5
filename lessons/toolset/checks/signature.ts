// A function that the student's `tool` is tried on: as data, and as the source that the drivers run and reports show.
import { byLanguage, type Json } from "toolgrade/kit";

export const SCALARS = ["string", "integer", "number", "boolean", "choice"] as const;
export type Scalar = (typeof SCALARS)[number];
export const CHOICES = ["small", "large"];

export type Parameter = {
  name: string;
  type: Scalar;
  list?: true;
  /** Python has two ways to write it. */
  nullable?: "union" | "Optional";
  default?: Json;
  /** zod's `.optional()`: it may be left out, and nothing takes its place. */
  optional?: true;
  description?: string;
};

type Body =
  | { returns: Json }
  /** The name of a built-in exception class. */
  | { throws: string }
  /** Returns `found KEY`. A slow one first waits for the step `finish(KEY)`, and then fails if the key ends in `!`. */
  | { looksUp: "at once" | "slowly" };

export type Signature = {
  /** What steps call it, where two functions have one name. */
  label?: string;
  name: string;
  description: string;
  parameters: Parameter[];
  body: Body;
  /** JavaScript only. */
  async?: true;
};

/** A language without a driver can't be graded here, so it has no stand-in. */
export function inLanguage<T>(language: string, choices: { readonly python: T; readonly javascript: T }): T {
  const chosen = byLanguage({ language }, choices);
  if (chosen === undefined) throw new Error(`there is no driver for ${language}`);
  return chosen;
}

export const FAILURE = "the service is down";
export const labelOf = ({ label, name }: Signature): string => label ?? name;
export const mayBeLeftOut = (parameter: Parameter): boolean => "default" in parameter || parameter.optional === true;

const quoted = (value: Json): string => JSON.stringify(value);
const choices = CHOICES.map(quoted).join(", ");

function pythonLiteral(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return quoted(value);
  const fields = Object.entries(value).map(([key, each]) => `${quoted(key)}: ${pythonLiteral(each)}`);
  return `{${fields.join(", ")}}`;
}

const PYTHON_TYPES = { string: "str", integer: "int", number: "float", boolean: "bool", choice: `Literal[${choices}]` };

function pythonParameter(parameter: Parameter): string {
  const { name, list, nullable, description } = parameter;
  let type: string = PYTHON_TYPES[parameter.type];
  if (list) type = `list[${type}]`;
  if (nullable) type = nullable === "union" ? `${type} | None` : `Optional[${type}]`;
  if (description) type = `Annotated[${type}, ${quoted(description)}]`;
  return `${name}: ${type}${mayBeLeftOut(parameter) ? ` = ${pythonLiteral(parameter.default ?? null)}` : ""}`;
}

/** The `def` line and the docstring. */
export function pythonHead({ name, description, parameters }: Signature): string {
  const docstring = quoted(description).replaceAll("\\n", "\n    ");
  return `def ${name}(${parameters.map(pythonParameter).join(", ")}) -> object:\n    ""${docstring}""`;
}

const ZOD_TYPES = {
  string: "z.string()",
  integer: "z.number().int()",
  number: "z.number()",
  boolean: "z.boolean()",
  choice: `z.enum([${choices}])`,
};

function zodField(parameter: Parameter): string {
  const { name, type, list, nullable, optional, description } = parameter;
  return [
    `${name}: ${list ? `z.array(${ZOD_TYPES[type]})` : ZOD_TYPES[type]}`,
    nullable && ".nullable()",
    optional && ".optional()",
    parameter.default !== undefined && `.default(${quoted(parameter.default)})`,
    description && `.describe(${quoted(description)})`,
  ]
    .filter(Boolean)
    .join("");
}

export function zodSchema({ parameters }: Signature): string {
  return parameters.length === 0 ? "z.object({})" : `z.object({ ${parameters.map(zodField).join(", ")} })`;
}

/** The function as a student would have written it. */
export function sourceOf(signature: Signature, language: string): string {
  return inLanguage(language, { python: pythonSource, javascript: javaScriptSource })(signature);
}

const isSlow = (body: Body): boolean => "looksUp" in body && body.looksUp === "slowly";

function pythonSource(signature: Signature): string {
  const { label, body } = signature;
  const action =
    "returns" in body
      ? `return ${pythonLiteral(body.returns)}`
      : "throws" in body
        ? `raise ${body.throws}(${quoted(FAILURE)})`
        : `${isSlow(body) ? "wait_for_finish(key); " : ""}return "found " + key`;
  return `@tool${label ? `  # ${label}` : ""}\n${pythonHead(signature)}\n    ${action}`;
}

function javaScriptSource(signature: Signature): string {
  const { name, description, body } = signature;
  const action =
    "returns" in body
      ? `() => (${quoted(body.returns)})`
      : "throws" in body
        ? `() => { throw ${thrownInJavaScript(body.throws)}; }`
        : `({ key }) => ${isSlow(body) ? 'waitForFinish(key).then(() => "found " + key)' : '"found " + key'}`;
  return [
    `const ${labelOf(signature)} = tool({`,
    `  name: ${quoted(name)}, description: ${quoted(description)},`,
    `  parameters: ${zodSchema(signature)},`,
    `  execute: ${signature.async ? "async " : ""}${action} });`,
  ].join("\n");
}

export const throwsNonError = ({ body }: Signature): boolean =>
  "throws" in body && ["string", "undefined"].includes(body.throws);

function thrownInJavaScript(kind: string): string {
  if (kind === "undefined") return kind;
  return kind === "string" ? quoted(FAILURE) : `new ${kind}(${quoted(FAILURE)})`;
}
