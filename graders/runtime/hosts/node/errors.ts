import { sep } from "node:path";
import { inspect, types } from "node:util";
import type { SourceLocation } from "../../../schemas/report.generated.ts";
import type { StudentError } from "../../hosted/protocol.ts";
import { ParseError } from "../../javascript/parse-error.ts";
import { Unwind } from "./activity.ts";
import { MissingImport } from "./resolve.ts";
import type { Sources } from "./sources.ts";

/** Not the student's fault. */
export class HostFailure extends Error {}

export class AskedForInput extends Error {}

/** `instanceof` for what a student threw, which may be a proxy that throws when it is looked at. */
export function isA<T>(value: unknown, kind: abstract new (...args: never[]) => T): value is T {
  try {
    return value instanceof kind;
  } catch {
    return false;
  }
}

/** The student's lines in a stack trace, innermost first. */
export function placesIn(stack: unknown, sources: Sources): SourceLocation[] {
  return String(stack)
    .split("\n")
    .flatMap((frame) => {
      // A path may hold brackets and spaces, so it is found by its root.
      const [, path, line] = /^(.*):(\d+):\d+\)?$/.exec(frame.slice(frame.indexOf(sources.root))) ?? [];
      return (path && sources.locateCompiled(path, Number(line))) || [];
    });
}

/** Describes what was thrown by the student's own file and line. */
export function describeError(error: unknown, sources: Sources): StudentError {
  try {
    return describe(error, sources);
  } catch {
    return { kind: "other", name: "throw", message: "a value that can't be read" };
  }
}

function describe(error: unknown, sources: Sources): StudentError {
  if (error instanceof ParseError) {
    const at = sources.locate(error.path, error.line);
    const kind = sources.misencoded.has(at.file) ? "encoding" : "syntax";
    return { kind, name: error.name, message: error.message.slice(0, 500), at, culprit: error.character };
  }
  if (!types.isNativeError(error) && !(error instanceof Error)) {
    return { kind: "other", name: "throw", message: inspect(error).slice(0, 500) };
  }
  const message = String(error.message)
    .replaceAll(sources.root + sep, "")
    .slice(0, 500);
  const [at] = placesIn(error.stack, sources);
  if (error instanceof MissingImport) {
    const culprit = error.specifier.slice(0, 200);
    return {
      kind: "import",
      name: error.name,
      message,
      at: at ?? sources.locateImport(error.importer, error.written),
      culprit,
    };
  }
  if (error instanceof AskedForInput) return { kind: "input", name: "prompt", message, at };
  if (error instanceof Unwind) return { kind: "other", name: "exit", message, at };
  const kind = message.includes("does not provide an export named")
    ? "import"
    : isAssertion(error)
      ? "assertion"
      : "other";
  return { kind, name: String(error.name).slice(0, 200), message, at };
}

export function isAssertion(error: unknown): boolean {
  return !types.isProxy(error) && isA(error, Error) && error.name === "AssertionError";
}
