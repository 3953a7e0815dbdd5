// Notices saves. It watches folders and not files, so an editor may save by renaming. An event is only a reason to
// look: what counts is that the files differ.
import { type FSWatcher, realpathSync, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { languageOf } from "../runtime/languages.ts";
import { listContents } from "../runtime/submission/submission.ts";

/** "code" is a source file, a notebook or the config. "data" is any other file, which a program may read. */
export type Change = "code" | "data";

/** Long enough for the two or three system calls of one save. */
const QUIET_MS = 8;
/** Network drives, WSL's view of Windows and some containers send no events. */
const POLL_MS = 500;
const EDITORS_OWN = /^(\.?#.*|.*~|\..*\.sw[a-p]|4913|.*\.tmp|.*___jb_\w+___)$/;

/** Calls `onChange` after each save under `path` or of `config`, until the function that it returns is called. */
export function watchSaves(path: string, config: string | undefined, onChange: (change: Change) => void): () => void {
  const root = statSync(path).isDirectory() ? realpathSync(path) : dirname(realpathSync(path));
  const watchers = new Map<string, FSWatcher | undefined>();
  let quiet: NodeJS.Timeout | undefined;

  const lookSoon = (): void => {
    quiet ??= setTimeout(look, QUIET_MS);
  };
  const follow = (folders: readonly string[]): void => {
    // A folder that was removed and made again is another folder.
    const wanted = new Map(folders.map((folder) => [`${statOf(folder)?.ino} ${folder}`, folder]));
    for (const [key, watcher] of watchers) {
      if (wanted.has(key)) continue;
      watcher?.close();
      watchers.delete(key);
    }
    for (const [key, folder] of wanted) if (!watchers.has(key)) watchers.set(key, watcherOf(folder, lookSoon));
  };
  const survey = (): Record<Change, string> => {
    const { files, folders } = contentsOf(root);
    follow(folders.map((folder) => join(root, folder)));
    const paths = files.filter((file) => !EDITORS_OWN.test(basename(file))).map((file) => join(root, file));
    const isCode = (file: string): boolean => languageOf(file) !== undefined || /\.ipynb$/i.test(file);
    return {
      code: fingerprint([...paths.filter(isCode), ...(config ? [config] : [])]),
      data: fingerprint(paths.filter((file) => !isCode(file))),
    };
  };
  let seen = survey();
  function look(): void {
    quiet = undefined;
    const before = seen;
    seen = survey();
    if (seen.code !== before.code) onChange("code");
    else if (seen.data !== before.data) onChange("data");
  }
  const poll = setInterval(lookSoon, POLL_MS);
  return () => {
    clearInterval(poll);
    clearTimeout(quiet);
    follow([]);
  };
}

function fingerprint(files: readonly string[]): string {
  return JSON.stringify(
    files.map((file) => {
      const stats = statOf(file);
      return [file, stats?.ino, stats?.size, stats?.mtimeMs];
    }),
  );
}

// Anything may vanish or be locked in the middle of a save. The next look finds it again.
function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

const statOf = (path: string) => orNothing(() => statSync(path));
const contentsOf = (root: string) => orNothing(() => listContents(root)) ?? { files: [], folders: [] };
const watcherOf = (folder: string, onEvent: () => void) => orNothing(() => watch(folder, onEvent).on("error", onEvent));
