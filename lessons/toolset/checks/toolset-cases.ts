// The cases for `tool` and `Toolset`.
import { type Grading, type Json, MARKER } from "toolgrade/kit";
import { probesFor, type Reading, read } from "./arguments.ts";
import { inLanguage, mayBeLeftOut, type Parameter, type Signature } from "./signature.ts";
import { GREET, plain, signatures } from "./signatures.ts";
import { add, addHosted, type Case, definitions, dispatch, type Step } from "./steps.ts";

export const passes = async (grading: Grading, id: string): Promise<boolean> =>
  (await grading.verdictOf(id)).status === "pass";

const ADA = '{"person":"Ada"}';
const greeting = (on?: string): Step => dispatch(GREET.name, ADA, on);
const withGreet = (...steps: Step[]): Case => ({ functions: [GREET], steps: [add(GREET), ...steps] });
const alone = (signature: Signature, ...steps: Step[]): Case => ({
  functions: [signature],
  steps: [add(signature), ...steps],
});

/** The same steps for every signature, but for those of one parameter that is not wanted. */
function onSignatures(
  { language }: Grading,
  stepsFor: (signature: Signature) => Step[],
  isWanted: (parameter: Parameter) => unknown = () => true,
): Case[] {
  return signatures(language)
    .filter(({ parameters }) => parameters.length !== 1 || parameters.some(isWanted))
    .map((each) => alone(each, ...stepsFor(each)));
}

function calls(signature: Signature, kind: Reading["kind"]): Step[] {
  const texts = probesFor(signature).map((probe) => JSON.stringify(probe));
  return texts.filter((raw) => read(signature, raw).kind === kind).map((raw) => dispatch(signature.name, raw));
}

const WAVE = plain("wave", GREET.parameters, { returns: "Bye!" });

export const firstCall = (): Case[] => [withGreet(greeting())];

export const schemas = (grading: Grading): Case[] => [
  ...onSignatures(grading, () => [definitions()]),
  { functions: [GREET, WAVE], steps: [add(GREET), definitions(), add(WAVE), definitions(), definitions()] },
];

export const descriptions = (grading: Grading): Case[] =>
  onSignatures(
    grading,
    () => [definitions()],
    (each) => each.description,
  );

export const LONG = "A line of tea. ".repeat(400);
const VALUES: Json[] = [
  0,
  false,
  "",
  null,
  2.5,
  [],
  ["上海", 1],
  { ok: false, error: "no tables left" },
  " 7 ",
  "7",
  LONG,
];

export function validCalls(grading: Grading): Case[] {
  // Names are compared letter for letter.
  const shout = plain("GREET", GREET.parameters, { returns: "HELLO!" });
  return [
    ...VALUES.map((returns) => alone({ ...GREET, body: { returns } }, greeting())),
    withGreet(greeting(), greeting(), dispatch(GREET.name, '{ "\\u0070erson" : "\\u4e0a" } ')),
    withGreet(dispatch(GREET.name, JSON.stringify({ person: LONG }))),
    { functions: [GREET, WAVE], steps: [add(GREET), greeting(), add(WAVE), greeting(), dispatch(WAVE.name, ADA)] },
    { functions: [GREET, shout], steps: [add(GREET), add(shout), greeting(), dispatch(shout.name, ADA)] },
    ...onSignatures(grading, (each) => calls(each, "valid")),
  ];
}

const UNKNOWN_NAMES = [
  "send_email",
  "Greet",
  " greet",
  "functions.greet",
  "",
  "constructor",
  "__class__",
  "add",
  MARKER,
];
const NOT_JSON = ["Ada", '{"person":"Ad', '{"person":"Ada",}', `${ADA} done`, `${ADA}${ADA}`, `${MARKER}()`];
const NOT_OBJECTS = [`[${ADA}]`, '["Ada"]', JSON.stringify(ADA), "3", "[]", "null"];

export function invalidCalls(grading: Grading): Case[] {
  const broken = [...NOT_JSON, ...NOT_OBJECTS];
  const noParameters = plain("ping", []);
  return [
    withGreet(...UNKNOWN_NAMES.map((name) => dispatch(name, ADA)), greeting()),
    withGreet(...broken.map((raw) => dispatch(GREET.name, raw)), greeting()),
    alone(noParameters, ...broken.map((raw) => dispatch(noParameters.name, raw))),
    ...onSignatures(grading, (each) => calls(each, "invalid")),
  ];
}

export const agreement = (grading: Grading): Case[] =>
  onSignatures(
    grading,
    (each) => [definitions(), ...calls(each, "open")],
    (each) => mayBeLeftOut(each) && !each.nullable,
  );

/** Among them are those that a dispatcher may be catching for reasons of its own. */
export function failingTools(language: string): [Signature, ...Signature[]] {
  const failing = (throws: string): Signature => plain("send_bill", GREET.parameters, { throws });
  return inLanguage<[Signature, ...Signature[]]>(language, {
    python: [failing("RuntimeError"), ...["ValueError", "KeyError", "OSError", "TypeError", "Exception"].map(failing)],
    javascript: [
      failing("Error"),
      ...["SyntaxError", "RangeError", "TypeError", "string", "undefined"].map(failing),
      { ...failing("Error"), async: true },
    ],
  });
}

export const toolFailures = ({ language }: Grading): Case[] =>
  failingTools(language).map((failing) => ({
    functions: [failing, GREET],
    steps: [add(failing), add(GREET), dispatch(failing.name, ADA), greeting(), dispatch(failing.name, ADA)],
  }));

const INTERPRETER = "code_interpreter";
const RUN_CODE = dispatch(INTERPRETER, JSON.stringify({ code: `${MARKER}()` }));

export const hostedTools = (): Case[] => [
  { functions: [], steps: [addHosted(INTERPRETER), definitions(), RUN_CODE, dispatch(INTERPRETER, "{}")] },
  withGreet(addHosted("file_search"), addHosted(INTERPRETER), definitions(), dispatch("file_search", ADA), greeting()),
  { functions: [GREET], steps: [addHosted(INTERPRETER), add(GREET), definitions(), RUN_CODE, greeting()] },
  { functions: [], steps: [addHosted("web_search_preview"), definitions()] },
];

/** Another function of the same name. */
const RIVAL: Signature = {
  ...plain(GREET.name, [], { returns: "Hi!" }),
  label: "another_greet",
  description: "Says hi.",
};

export async function duplicateNames(grading: Grading): Promise<Case[]> {
  const impostor = plain(INTERPRETER, []);
  const refused = (first: Step, second: Step, ...after: Step[]): Case => ({
    functions: [GREET, RIVAL, WAVE, impostor],
    steps: [first, definitions(), second, definitions(), ...after],
  });
  const hosted = [
    refused(addHosted(INTERPRETER), addHosted(INTERPRETER)),
    refused(addHosted(INTERPRETER), add(impostor), dispatch(INTERPRETER, "{}")),
    refused(add(impostor), addHosted(INTERPRETER), dispatch(INTERPRETER, "{}")),
  ];
  return [
    refused(add(GREET), add(RIVAL), greeting(), add(WAVE), add(RIVAL), definitions()),
    refused(add(GREET), add(GREET), greeting()),
    ...((await passes(grading, "hosted-tool")) ? hosted : []),
  ];
}

export async function separateToolsets(grading: Grading): Promise<Case[]> {
  const OTHER = "toolset2";
  const both = (...steps: Step[]): Case => ({
    functions: [GREET, RIVAL, WAVE],
    steps: [...steps, definitions(OTHER), definitions()],
  });
  const hosted = both(addHosted(INTERPRETER), addHosted("file_search", OTHER));
  return [
    both(add(GREET), definitions(), add(WAVE)),
    both(add(GREET), add(RIVAL, OTHER), greeting(), dispatch(GREET.name, "{}", OTHER)),
    both(add(GREET), add(GREET, OTHER), greeting(OTHER)),
    both(add(GREET), greeting(OTHER)),
    ...((await passes(grading, "hosted-tool")) ? [hosted] : []),
  ];
}
