// Lets a Node process that runs on a private copy find packages that lie elsewhere.
import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** A link costs nothing, but a network drive or a school's policy may allow none. */
export function isLinked(link: string, packages: string): boolean {
  try {
    // A junction needs no privilege on Windows.
    if (!existsSync(link)) symlinkSync(packages, link, "junction");
    return realpathSync.native(link) === realpathSync.native(packages);
  } catch {
    return false;
  }
}

/** For `--import`, where there is no link. `NODE_PATH` does the same for `require`. */
export function resolverSource(packages: string): string {
  const parent = JSON.stringify(pathToFileURL(packages).href);
  const hook = `export const resolve = (specifier, context, next) =>
    next(specifier, context).catch((error) => {
      if (error.code !== "ERR_MODULE_NOT_FOUND" || specifier.startsWith(".")) throw error;
      return next(specifier, { ...context, parentURL: ${parent} });
    });`;
  return `import { register } from "node:module";\nregister(${JSON.stringify(asUrl(hook))});`;
}

/** The variables that stand in for a link. */
export function resolvingIn(packages: string): Record<string, string> {
  return { NODE_PATH: packages, NODE_OPTIONS: `--import=${asUrl(resolverSource(packages))}` };
}

const asUrl = (source: string): string => `data:text/javascript,${encodeURIComponent(source)}`;
