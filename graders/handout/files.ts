import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const LITTER = /^(\.git|\.DS_Store|\.env(?!\.example$).*|\.\w+_cache|\.?venv|node_modules|__pycache__)$/;

export const isLitter = (name: string): boolean => LITTER.test(name);

/** The files under a folder, with forward slashes. `keeps` is asked about each file and folder. */
export function filesUnder(folder: string, keeps: (path: string) => boolean = () => true, prefix = ""): string[] {
  return readdirSync(join(folder, prefix))
    .filter((name) => !isLitter(name) && keeps(prefix + name))
    .sort()
    .map((name) => prefix + name)
    .flatMap((path) => (statSync(join(folder, path)).isDirectory() ? filesUnder(folder, keeps, `${path}/`) : path));
}

export function copyFiles(from: string, files: readonly string[], to: string): void {
  for (const file of files) {
    mkdirSync(dirname(join(to, file)), { recursive: true });
    copyFileSync(join(from, file), join(to, file));
  }
}
