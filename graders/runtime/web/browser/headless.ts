// The page that a grader outside the browser drives. It starts one worker, and carries messages both ways.
import type { Language } from "../../languages.ts";
import { Workers } from "./workers.ts";

/** Given by the grader, through the DevTools protocol. */
declare function toGrader(json: string): void;

const SNAPSHOT = "snapshot";
const LONGEST_MESSAGE = 64 * 2 ** 20;

async function fetchFile(name: string): Promise<Blob> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.blob();
}

const workers = new Workers(fetchFile);

/** No student's code runs in the page that does this. */
async function makeSnapshot(): Promise<void> {
  while (!workers.snapshot?.isRich) (await workers.take("python")).end();
  await fetch(SNAPSHOT, { method: "PUT", body: workers.snapshot.memory });
}

async function start(language: Language["id"]): Promise<void> {
  if (language === "python") workers.snapshot = { memory: await fetchFile(SNAPSHOT), isRich: true };
  const { port } = await workers.take(language);
  port.onmessage = ({ data }) => {
    const json = JSON.stringify(data);
    toGrader(json.length > LONGEST_MESSAGE ? '{"kind":"ended","complaint":"too much data"}' : json);
  };
  Object.assign(globalThis, { toWorker: (json: string) => port.postMessage(JSON.parse(json)) });
}

Object.assign(globalThis, { makeSnapshot, start });
