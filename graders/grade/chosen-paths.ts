import { dirname, resolve } from "node:path";
import type { CourseConfig } from "../lesson/config.ts";

export function pythonOf(choices: { readonly python?: string }, config: CourseConfig): string | undefined {
  const python = choices.python ?? config.python;
  return python !== undefined && /[\\/]/.test(python) ? resolve(baseOf(choices.python, config), python) : python;
}

/** Where a relative path starts: in the current folder if the user chose it, else beside the course's config. */
export function baseOf(chosen: string | undefined, { path }: CourseConfig): string {
  return chosen === undefined && path ? dirname(path) : ".";
}
