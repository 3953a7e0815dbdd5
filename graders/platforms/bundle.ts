// An export carries the grader as one file, so that git, line endings and lost file modes on the way can't harm it.
// It is a zip inside Brotli: that leaves more of Classroom 50's limit for a course's packages than Deflate would.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import type { Lang } from "../base/text.ts";
import type { Config } from "../schemas/config.generated.ts";
import type { PlatformName } from "./platforms.ts";

export const BUNDLE_FILE = "toolgrade.zip.br";

/** The top of a bundle. */
export const PARTS = {
  settings: "settings.json",
  grader: "grader",
  lesson: "lesson",
  checks: "checks",
  packages: "node_modules",
} as const;

/** All that the instructor has settled. Only the grader in the same bundle ever reads it. */
export interface ExportSettings
  extends Pick<Config, "assignments" | "packages" | "programs" | "python" | "timeScale" | "weights"> {
  readonly platform: PlatformName;
  /** A built-in lesson's id, or the bundle's folder. From a course, it is the one of `assignments`. */
  readonly lesson: string;
  readonly lang: Lang;
  readonly seed: number;
}

export type Contents = Record<string, Uint8Array>;

/** With this date on every file, the same export is the same bytes. */
export const ZIP_DATE = "2000-01-01T00:00:00";

export function packBundle(contents: Contents): Uint8Array {
  return brotliCompressSync(zipSync(contents, { level: 0, mtime: ZIP_DATE }), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 },
  });
}

export const unpackBundle = (bundle: Uint8Array): Contents => unzipSync(brotliDecompressSync(bundle));
