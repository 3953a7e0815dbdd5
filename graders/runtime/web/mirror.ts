import { posix } from "node:path";
import type { LeftFiles, Place } from "../program.ts";
import { SANDBOX_LIMITS } from "../sandbox/limits.ts";
import { FOLDERS } from "./folders.ts";
import type { Change } from "./messages.ts";

/** Base64 takes four characters for three bytes. */
const MOST_CHARACTERS = (4 / 3) * SANDBOX_LIMITS.scratchMegabytes * 2 ** 20;
const SIZE_OF_AN_ENTRY = 1000;

/** The grader's copy of a worker's files, which it can't otherwise look at. */
export class Mirror implements LeftFiles {
  readonly #entries = new Map<string, string | true>(Object.values(FOLDERS).map((folder) => [folder, true]));
  #size = 0;

  constructor(files: Readonly<Record<string, string>>) {
    for (const [file, content] of Object.entries(files)) {
      let path = posix.join(FOLDERS.files, file);
      this.#entries.set(path, content);
      for (path = posix.dirname(path); !this.#entries.has(path); path = posix.dirname(path))
        this.#entries.set(path, true);
    }
  }

  get isFull(): boolean {
    return this.#size > MOST_CHARACTERS;
  }

  apply(changes: readonly Change[]): void {
    const sizeOf = (path: string, content: string | boolean = false): number =>
      content === false ? 0 : SIZE_OF_AN_ENTRY + path.length + String(content).length;
    for (const [path, content] of changes) {
      this.#size += sizeOf(path, content) - sizeOf(path, this.#entries.get(path));
      if (content === false) this.#entries.delete(path);
      else this.#entries.set(path, content);
    }
  }

  list(place: Place, path: string): string[] | undefined {
    const folder = posix.resolve(FOLDERS[place], path);
    if (this.#entries.get(folder) !== true) return undefined;
    const names = [...this.#entries.keys()].flatMap((each) =>
      each.startsWith(`${folder}/`) ? each.slice(folder.length + 1) : [],
    );
    return names.filter((name) => !name.includes("/")).sort();
  }

  read(place: Place, path: string): Uint8Array | undefined {
    const content = this.#entries.get(posix.resolve(FOLDERS[place], path));
    return typeof content === "string" ? new Uint8Array(Buffer.from(content, "base64")) : undefined;
  }
}
