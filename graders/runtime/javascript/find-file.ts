import { readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";

const ENDINGS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

export const isFileSpecifier = (specifier: string): boolean =>
  /^(\.\.?([\\/]|$)|file:)/.test(specifier) || isAbsolute(specifier);

/**
 * The first file that one of the paths means to a TypeScript runner on Windows or macOS: the ending may be left out,
 * `.js` may mean `.ts`, and letter case counts only where it tells two files apart.
 */
export function findFile(paths: readonly string[]): string | undefined {
  const candidates = paths.flatMap((path) => {
    const inferred = [path, join(path, "index")].flatMap((each) => ENDINGS.map((ending) => each + ending));
    return [path, path.replace(/\.([cm]?)js$/, ".$1ts"), ...inferred];
  });
  return candidates.find(isFile) ?? candidates.map(inAnyCase).find(isFile);
}

function isFile(path: string): boolean {
  return orNothing(() => statSync(path, { throwIfNoEntry: false }))?.isFile() === true;
}

function inAnyCase(path: string): string {
  if (dirname(path) === path || orNothing(() => statSync(path, { throwIfNoEntry: false }))) return path;
  const folder = inAnyCase(dirname(path));
  const name = basename(path).toLowerCase();
  return join(folder, orNothing(() => readdirSync(folder))?.find((each) => each.toLowerCase() === name) ?? name);
}

// A path may lead through a file, or through a folder that is closed to us.
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
