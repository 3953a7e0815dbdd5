import { inspect, types } from "node:util";
import type { Json, JsonObject } from "../../../base/json.ts";

const MAX_TEXT = 200_000;
const MAX_DEPTH = 24;
const MAX_SIZE = 600_000;
const MAX_KEY = 1000;
const SIZE_OF_AN_ITEM = 20;

/** Copies a student's value into JSON at once, since programs reuse their result objects. */
export function copyValue(root: unknown): Json {
  if (isFlat(root)) return { ...root };
  let size = 0;
  /** Once the room is used up, the rest of a list is left out. */
  const whileRoom = <Item, Copy>(items: Iterable<Item>, copyItem: (item: Item) => Copy): Copy[] => {
    const copies: Copy[] = [];
    for (const item of items) {
      size += SIZE_OF_AN_ITEM;
      if (size > MAX_SIZE) break;
      copies.push(copyItem(item));
    }
    return copies;
  };
  const copyText = (text: string, length: number): string => {
    const kept = text.slice(0, length);
    size += Buffer.byteLength(kept);
    return kept;
  };
  const copy = (value: unknown, parents: readonly unknown[]): Json => {
    if (typeof value === "string") return copyText(value, MAX_TEXT);
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value as Json;
    if (typeof value !== "object" || hasNoFields(value)) return copy(opaque(value), []);
    if (parents.includes(value) || parents.length > MAX_DEPTH) return copy(opaque(value, "..."), []);
    const inside = [...parents, value];
    if (Array.isArray(value)) return whileRoom(Array.prototype.values.call(value), (each) => copy(each, inside));
    const fields = fieldsOf(value).filter(([, each]) => each !== undefined && typeof each !== "function");
    return Object.fromEntries(whileRoom(fields, ([key, each]) => [copyText(String(key), MAX_KEY), copy(each, inside)]));
  };
  return copy(root, []);
}

/** Nearly every result is a small, plain object of texts and booleans. */
function isFlat(value: unknown): value is JsonObject {
  if (typeof value !== "object" || value === null || types.isProxy(value)) return false;
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  const keys = Object.getOwnPropertyNames(value);
  const isPlain = (key: string): boolean => {
    const { value: each, enumerable } = Object.getOwnPropertyDescriptor(value, key) as PropertyDescriptor;
    return (
      enumerable === true &&
      key.length < MAX_KEY &&
      (typeof each === "boolean" || (typeof each === "string" && each.length < MAX_SIZE / 10))
    );
  };
  return keys.length < 10 && keys.every(isPlain);
}

function hasNoFields(value: object): boolean {
  const { isDate, isNativeError, isPromise, isBoxedPrimitive, isSet, isArrayBufferView } = types;
  return [isDate, isNativeError, isPromise, isBoxedPrimitive, isSet, isArrayBufferView].some((is) => is(value));
}

export function typeName(value: unknown): string {
  try {
    const name = typeof value === "object" && value !== null ? value.constructor?.name : undefined;
    return typeof name === "string" ? name.slice(0, 200) : typeof value;
  } catch {
    return typeof value;
  }
}

function opaque(value: unknown, shown?: string): Json {
  // Inspecting an error would show its stack, with the host's frames in it.
  const text = shown ?? (types.isNativeError(value) ? String(value) : inspect(value, { depth: 0 }));
  return { $type: typeName(value), $shown: text.slice(0, 500) };
}

function fieldsOf(value: object): [unknown, unknown][] {
  if (types.isMap(value)) return [...(value as Map<unknown, unknown>)];
  const keys = new Set<string>();
  let owner = value;
  // A proxy can have prototypes without end.
  for (let depth = 0; depth < MAX_DEPTH && owner !== null && owner !== Object.prototype; depth++) {
    for (const key of Object.getOwnPropertyNames(owner)) keys.add(key);
    owner = Object.getPrototypeOf(owner);
  }
  return [...keys].map((key) => {
    try {
      return [key, Reflect.get(value, key)];
    } catch {
      return [key, undefined];
    }
  });
}
