import { sep } from "node:path";
import { inspect, types } from "node:util";
import type { SourceLocation } from "../../../schemas/report.generated.ts";
import type { StudentError } from "../../hosted/protocol.ts";
import { ParseError } from "./parse.ts";
import { MissingImport } from "./resolve.ts";
import type { Sources } from "./sources.ts";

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
  if (error instanceof ParseError) {
    const at = sources.locate(error.path, error.line);
    const kind = sources.misencoded.has(at.file) ? "encoding" : "syntax";
    return { kind, name: error.name, message: error.message, at, culprit: error.character };
  }
  if (!types.isNativeError(error) && !(error instanceof Error)) {
    return { kind: "other", name: "throw", message: inspect(error).slice(0, 500) };
  }
  const message = String(error.message)
    .replaceAll(sources.root + sep, "")
    .slice(0, 500);
  const [at] = placesIn(error.stack, sources);
  if (error instanceof MissingImport) {
    const culprit = error.specifier;
    return {
      kind: "import",
      name: error.name,
      message,
      at: at ?? sources.locateImport(error.importer, culprit),
      culprit,
    };
  }
  const kind = message.includes("does not provide an export named")
    ? "import"
    : isAssertion(error)
      ? "assertion"
      : "other";
  return { kind, name: String(error.name), message, at };
}

export function isAssertion(error: unknown): boolean {
  return error instanceof Error && error.name === "AssertionError";
}
