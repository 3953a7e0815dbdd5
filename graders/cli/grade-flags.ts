// The flags that `grade`, `try` and `explain` share, and what they come to.
import type { GradeOptions } from "../grade/grade.ts";
import { settle } from "../grade/settings.ts";
import { checksFilesOf } from "../lesson/lesson.ts";
import type { FormatName } from "../report/formats.ts";
import type { Runtime } from "../runtime/hosted/runtime.ts";
import { type CourseFlags, configOf } from "./options.ts";
import type { Output } from "./outputs.ts";

export interface SandboxFlags extends CourseFlags {
  readonly sandbox?: boolean;
  readonly runtime?: Runtime["name"];
}

export interface GradeFlags extends SandboxFlags {
  readonly format: FormatName;
  readonly report?: readonly Output[];
  readonly watch?: boolean;
  readonly since?: string;
}

export async function optionsFor(path: string, flags: SandboxFlags): Promise<GradeOptions> {
  const options = await settle(flags, configOf(flags));
  if (flags.runtime === "browser") {
    const { sharedBrowser } = await import("../runtime/web/chromium/open-browser.ts");
    return { ...options, runtime: await sharedBrowser(flags.sandbox) };
  }
  if (!flags.sandbox) return options;
  const { openSandbox } = await import("../runtime/sandbox/open-sandbox.ts");
  return {
    ...options,
    sandbox: await openSandbox({ hide: [path, options.lesson.folder, ...checksFilesOf(options.lesson)] }),
  };
}

/** In a course, the assignment that `try` or `explain` is about, and its folder. */
export async function placed<Flags extends CourseFlags>(path: string, flags: Flags): Promise<[string, Flags]> {
  const config = configOf(flags);
  if (!config.assignments) return [path, flags];
  const place = (await import("../practice/whereabouts.ts")).assignmentInHand(path, flags.lesson, config);
  return place ? [place.path, { ...flags, lesson: place.assignment.id }] : [path, flags];
}
