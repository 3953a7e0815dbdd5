// The functions that every check of `tool` goes through.
import type { Json } from "toolgrade/kit";
import { SAMPLES } from "./arguments.ts";
import { inLanguage, mayBeLeftOut, type Parameter, SCALARS, type Signature } from "./signature.ts";

type Shape = Omit<Parameter, "name">;

/** `name`, `type` and `title` are also words of a schema, and of many a student's own code. */
const NAMES = ["size", "guests", "name", "type", "title", "per_person"];
const MIXED = 8;

export function plain(name: string, parameters: Parameter[], body: Signature["body"] = { returns: "done" }): Signature {
  return { name, description: `What ${name} does.`, parameters, body };
}

export const GREET = plain("greet", [{ name: "person", type: "string" }], { returns: "Hello!" });

/** Every type bare, and most in every dress, the plainest first. */
function shapes(language: string): Shape[] {
  const types = [...SCALARS.map((type): Shape => ({ type })), ...SCALARS.map((type): Shape => ({ type, list: true }))];
  const sampleOf = ({ type, list }: Shape, index: 0 | 1): Json =>
    list ? SAMPLES[type].slice(index, 1) : SAMPLES[type][index];
  const description = "What the guest asked for.";
  // No description goes with a default of None: Python 3.10 wraps that annotation in a second Optional.
  const dresses = (shape: Shape): Partial<Shape>[] => [
    { default: sampleOf(shape, 1) },
    { description },
    { nullable: "union" },
    { nullable: "Optional", default: null },
    inLanguage<Partial<Shape>>(language, {
      python: { nullable: "union", default: null },
      javascript: { optional: true },
    }),
    { nullable: "Optional", default: sampleOf(shape, 0), description },
  ];
  const dressed = types
    .filter(({ type, list }) => !list || type === "integer")
    .map((shape) => dresses(shape).map((dress) => ({ ...shape, ...dress })));
  return [...types, ...dresses({ type: "string" }).flatMap((_, dress) => dressed.map((each) => each[dress] as Shape))];
}

function booking(chosen: readonly Shape[], names: readonly string[] = NAMES): Signature {
  const parameters = chosen.map((shape, index) => ({ name: names[index] as string, ...shape }));
  // Python wants those with defaults last.
  return plain(
    "book_table",
    parameters.toSorted((first, second) => Number(mayBeLeftOut(first)) - Number(mayBeLeftOut(second))),
  );
}

export function signatures(language: string): Signature[] {
  const all = shapes(language);
  return [
    ...all.map((shape) => booking([shape])),
    booking([]),
    booking([{ type: "string" }, { type: "integer" }]),
    booking([{ type: "boolean" }, { type: "integer", default: 1 }, { type: "string", default: "coffee" }]),
    booking(NAMES.map((name, index) => ({ type: SCALARS[index % 2] ?? "string", description: `The ${name}.` }))),
    { ...booking([]), name: "bookTable2", description: "Books a table.\n\nIt can't be undone. 无法撤销。" },
    { ...booking([]), description: `${"Books a table for the evening. ".repeat(40)}It can't be undone.` },
    // Strides that share no factor with the number of shapes, so that each mixes others.
    ...Array.from({ length: MIXED }, (_, mix) =>
      booking(
        [0, 1, 2].map((each) => all[(mix * 11 + each * 17) % all.length] as Shape),
        NAMES.slice(mix % 4),
      ),
    ),
  ];
}

/** With one parameter fewer, or one parameter less dressed. */
export function* simplerSignatures(signature: Signature): Iterable<Signature> {
  const { parameters, body } = signature;
  if ("looksUp" in body) return;
  for (const index of parameters.keys()) yield { ...signature, parameters: parameters.toSpliced(index, 1) };
  for (const [index, parameter] of parameters.entries()) {
    for (const dress of ["description", "default", "optional", "nullable"] as const) {
      const { [dress]: dropped, ...bare } = parameter;
      const isFirstOptional = !parameters.slice(0, index).some(mayBeLeftOut);
      const breaksIt = dress === "nullable" ? parameter.default === null : dress === "default" && !isFirstOptional;
      if (dropped !== undefined && !breaksIt) yield { ...signature, parameters: parameters.with(index, bare) };
    }
  }
}
