// What the browser keeps for a student. Each change is written at once, and other tabs follow it.
import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";

/** Several sites may share a host. */
const PREFIX = `toolgrade:${location.pathname.replace(/index\.html$/, "")}:`;
const FORMAT_VERSION = 1;

const work = v.object({
  /** The file to hand in. */
  main: v.string(),
  files: v.record(v.string(), v.string()),
  /** What an opened file or the starter took the place of, the latest first. */
  earlier: v.array(v.object({ at: v.number(), name: v.string(), text: v.string() })),
});

const SHAPES = {
  lang: v.picklist(["en", "zh-CN", "zh-TW"]),
  starter: v.string(),
  work,
  score: v.object({ score: v.number(), maxScore: v.number(), passed: v.boolean(), partial: v.optional(v.boolean()) }),
};

type Kind = keyof typeof SHAPES;
type Value<K extends Kind> = v.InferOutput<(typeof SHAPES)[K]>;
export type Work = Value<"work">;

/** For what the browser would not keep. It lasts as long as the page. */
const unsaved = new Map<string, unknown>();
const changes = new EventTarget();
const announce = (): void => void changes.dispatchEvent(new Event("change"));
for (const type of ["storage", "pageshow"]) addEventListener(type, announce);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

export const hasUnsaved = (): boolean => [...unsaved.keys()].some((key) => key.startsWith(`${PREFIX}work`));

function parsed<K extends Kind>(kind: K, saved: string | null): Value<K> | undefined {
  try {
    return v.parse(v.object({ formatVersion: v.literal(FORMAT_VERSION), value: SHAPES[kind] }), JSON.parse(saved ?? ""))
      .value as Value<K>;
  } catch {
    return undefined;
  }
}

export function read<K extends Kind>(kind: K, of = ""): Value<K> | undefined {
  const key = `${PREFIX}${kind}:${of}`;
  try {
    return (unsaved.get(key) as Value<K> | undefined) ?? parsed(kind, localStorage.getItem(key));
  } catch {
    return undefined;
  }
}

export function keep<K extends Kind>(kind: K, of: string, value: Value<K>): void {
  const key = `${PREFIX}${kind}:${of}`;
  try {
    // What this page can't read may be a later site's.
    const present = localStorage.getItem(key);
    if (present !== null && parsed(kind, present) === undefined) localStorage.setItem(`${key}:${Date.now()}`, present);
    localStorage.setItem(key, JSON.stringify({ formatVersion: FORMAT_VERSION, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  announce();
}

/** Draws the component again whenever anything that is kept changes. */
export function useKept(): void {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = (): void => redraw({});
    changes.addEventListener("change", listener);
    return () => changes.removeEventListener("change", listener);
  }, []);
}
