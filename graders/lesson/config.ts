import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fieldError, readJsonFile } from "../base/json-file.ts";
import type { Config } from "../schemas/config.generated.ts";
import configSchema from "../schemas/config.schema.json" with { type: "json" };

export const CONFIG_FILE = "toolgrade.json";

export interface CourseConfig extends Config {
  /** Absent where there is no file. */
  readonly path?: string;
}

/** The nearest toolgrade.json in a folder or above it. */
export function findConfig(folder: string): string | undefined {
  const path = join(resolve(folder), CONFIG_FILE);
  if (existsSync(path)) return path;
  return dirname(resolve(folder)) === resolve(folder) ? undefined : findConfig(dirname(resolve(folder)));
}

export function readConfig(path: string | undefined): CourseConfig {
  if (path === undefined) return {};
  const config = readJsonFile<Config>(path, configSchema);
  const misplaced = config.assignments && (["lesson", "weights"] as const).find((field) => field in config);
  if (misplaced)
    throw fieldError(path, `/${misplaced}`, "a course has this in each of its assignments. Move it there.");
  return { ...config, path: resolve(path) };
}
