// A student's files for one lesson in one language.
import { strToU8, zipSync } from "fflate";
import { messageOf } from "../../base/errors.ts";
import type { SourceLocation } from "../../schemas/report.generated.ts";
import type { SiteLesson } from "../course-data.ts";
import { keep, read, type Work } from "./kept.ts";
import { cellsIn, isNotebook, notebookAsText, textAsNotebook } from "./notebooks.ts";

const MOST_EARLIER = 10;
export const LARGEST_MEGABYTES = { text: 1, notebook: 64 };
const SOURCE = /\.(py|[cm]?[jt]s|ipynb)$/i;

export interface Opened {
  readonly name: string;
  readonly text: string;
  /** Undefined for data. */
  readonly isPython?: boolean;
}

/** It throws, with the reason, for a file that is too large, not UTF-8, or a damaged notebook. */
export async function openFile(file: File): Promise<Opened> {
  const { name, size } = file;
  const most = LARGEST_MEGABYTES[isNotebook(name) ? "notebook" : "text"];
  try {
    if (size > most * 2 ** 20) throw new Error(`> ${most} MB`);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()).replaceAll("\r\n", "\n");
    if (isNotebook(name)) return { name, ...notebookAsText(text) };
    return { name, text, isPython: SOURCE.test(name) ? /\.py$/i.test(name) : undefined };
  } catch (cause) {
    throw new Error(`${name} (${messageOf(cause)})`);
  }
}

/** It holds nothing itself, so that it never writes over what another tab has typed. */
export class Workspace {
  readonly #lesson: SiteLesson;
  readonly #starter: Readonly<Record<string, string>>;
  readonly #key: string;

  constructor(lesson: SiteLesson, starter: string) {
    this.#lesson = lesson;
    this.#starter = lesson.starters[starter] ?? {};
    this.#key = `${lesson.id}:${starter}`;
  }

  get isPython(): boolean {
    return this.#startersMain.endsWith(".py");
  }

  /** Python's packages are compiled, or need ones that are. */
  get needsPackages(): boolean {
    return "requirements.txt" in this.#starter;
  }

  get work(): Work {
    const { main = this.#startersMain, files = {}, earlier = [] } = read("work", this.#key) ?? {};
    const given = Object.entries(this.#starter).filter(([name]) => name === main || name !== this.#startersMain);
    return { main, files: { [main]: "", ...Object.fromEntries(given), ...files }, earlier };
  }

  /** As they are graded and handed in. */
  get saved(): Record<string, string> {
    const language = this.isPython ? "python" : "typescript";
    const entries = Object.entries(this.work.files);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, isNotebook(name) ? textAsNotebook(text, language) : text]),
    );
  }

  write(name: string, text: string): void {
    const { main, files, earlier } = this.work;
    this.#keep({ main, files: { ...files, [name]: text }, earlier });
  }

  /** The file with the lesson's name is the main one, or else the only program among them. */
  takeIn(opened: readonly Opened[]): void {
    const { entry } = this.#lesson;
    let { main, files, earlier } = this.work;
    const programs = opened.filter(({ name }) => SOURCE.test(name) && (name === main || !Object.hasOwn(files, name)));
    const chosen =
      programs.find(({ name }) => name.replace(SOURCE, "") === entry) ?? (programs.length === 1 && programs[0]);
    for (const file of opened) {
      const [old, name] =
        file === chosen ? [main, entry + SOURCE.exec(file.name)?.[0].toLowerCase()] : [file.name, file.name];
      const { [old]: text, ...others } = files;
      if (typeof text === "string" && text !== file.text && text !== this.#starter[old])
        earlier = [{ at: Date.now(), name: old, text }, ...earlier].slice(0, MOST_EARLIER);
      files = { ...others, [name]: file.text };
      if (file === chosen) main = name;
    }
    this.#keep({ main, files, earlier });
  }

  startOver(): void {
    this.takeIn([{ name: this.#startersMain, text: this.#starter[this.#startersMain] ?? "" }]);
  }

  /** One file, or a zip where the work is in several. */
  toHandIn(): File {
    const [{ main }, saved] = [this.work, this.saved];
    const isNeeded = (name: string): boolean => !/^(package\.json|requirements\.txt|tools\.generated\.ts)$/.test(name);
    if (Object.keys(saved).filter(isNeeded).length === 1) return new File([saved[main] ?? ""], main);
    const entries = Object.entries(saved).map(([name, text]) => [name, strToU8(text)]);
    return new File([zipSync(Object.fromEntries(entries)) as BlobPart], `${this.#lesson.entry}.zip`);
  }

  /** A report's place, as the editor counts. A notebook's is "name[cell]". */
  placeOf({ file, line }: SourceLocation): { name: string; line: number } {
    const [, name = file, cell] = /^(.*\.ipynb)\[(\d+)\]$/i.exec(file) ?? [];
    return { name, line: line + (cellsIn(this.work.files[name] ?? "")[Number(cell) - 1]?.before ?? 0) };
  }

  get #startersMain(): string {
    const { entry } = this.#lesson;
    return Object.keys(this.#starter).find((name) => name.replace(SOURCE, "") === entry) ?? `${entry}.py`;
  }

  /** Only what differs from the starter, so that a newer site's other files come through. */
  #keep({ main, files, earlier }: Work): void {
    const own = Object.entries(files).filter(([name, text]) => name === main || text !== this.#starter[name]);
    keep("work", this.#key, { main, files: Object.fromEntries(own), earlier });
  }
}
