// What the workers of both languages share: their start, their line to the grader, and their files.
import { Buffer } from "buffer";
import type { Language } from "../../languages.ts";
import { FOLDERS } from "../folders.ts";
import type { Change, FromWorker, ToWorker, WorkerLack } from "../messages.ts";
import type { Boot, Snapshot } from "./supplies.ts";
import { moveToGradingZone } from "./zone.ts";

export interface Disk {
  makeFolders(path: string): void;
  write(path: string, bytes: Uint8Array): void;
  read(path: string): Uint8Array;
  list(path: string): string[];
  /** Follows no link. */
  look(path: string): { readonly isFolder: boolean; readonly isFile: boolean; readonly changedAt: number };
}

export interface BootedHost {
  readonly disk: Disk;
  readonly snapshot?: Snapshot;
  /** Begins to serve in this folder, and gives what takes the grader's lines. */
  open(folder: string): (line: string) => void;
}

const LARGEST_MIRRORED = 16 * 2 ** 20;
const MOST_MIRRORED = 10_000;
const { now } = Date;

let post: (message: FromWorker) => void;
let changes: (() => Change[]) | undefined;

export function sendLines(text: string): void {
  const changed = changes?.() ?? [];
  if (changed.length > 0) post({ kind: "changes", changes: changed });
  post({ kind: "lines", text });
}

/** The grader ends the worker on this. */
export function lack(kind: WorkerLack["kind"], name?: string): never {
  post({ kind: "lack", lack: { kind, name: name?.slice(0, 200) } });
  throw new Error(`a browser has no ${name ?? kind}`);
}

export function end(complaint = ""): void {
  post({ kind: "ended", complaint });
}

export function runWorker<Id extends Language["id"]>(boot: (given: Boot<Id>) => Promise<BootedHost>): void {
  moveToGradingZone();
  const start = async ({ data }: MessageEvent<Boot<Id>>): Promise<void> => {
    const { port } = data;
    post = port.postMessage.bind(port);
    try {
      const host = await boot(data);
      port.postMessage({ snapshot: host.snapshot });
      let take: (line: string) => void;
      port.onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
        if (message.kind === "open") take = open(host, message);
        else {
          // Only a lesson with a driver has files to look at.
          if (message.line.startsWith('{"op":"start"') && !("driver" in JSON.parse(message.line))) changes = undefined;
          take(message.line);
        }
      };
    } catch (error) {
      port.postMessage({ failure: String(error) });
    }
  };
  addEventListener("message", start, { once: true });
}

function open(host: BootedHost, { files, folder }: Extract<ToWorker, { kind: "open" }>): (line: string) => void {
  const { disk } = host;
  for (const each of Object.values(FOLDERS)) disk.makeFolders(each);
  for (const [file, content] of Object.entries(files)) {
    const path = `${FOLDERS.files}/${file}`;
    disk.makeFolders(path.slice(0, path.lastIndexOf("/")));
    disk.write(path, Buffer.from(content, "base64"));
  }
  changes = watch(disk);
  return host.open(`${FOLDERS.files}/${folder}`);
}

/** Gives what has changed on the disk since it was last called. */
function watch(disk: Disk): () => Change[] {
  let known = new Set<string>();
  let lookedAt = Infinity;
  const look = (isFirst: boolean): Change[] => {
    const [before, since] = [known, lookedAt];
    const found: Change[] = [];
    known = new Set(Object.values(FOLDERS));
    lookedAt = now();
    for (const path of known) {
      try {
        const { isFolder, isFile, changedAt } = disk.look(path);
        if (isFolder && known.size < MOST_MIRRORED) for (const name of disk.list(path)) known.add(`${path}/${name}`);
        if (isFirst || (before.has(path) && (!isFile || changedAt < since))) continue;
        const bytes = isFile ? disk.read(path) : undefined;
        found.push([path, bytes && bytes.length <= LARGEST_MIRRORED ? Buffer.from(bytes).toString("base64") : true]);
      } catch {
        // The program has closed it to readers.
        found.push([path, true]);
      }
    }
    return [...found, ...[...before].filter((path) => !known.has(path)).map((path): Change => [path, false])];
  };
  look(true);
  return () => look(false);
}
