// Messages as authors write them: a plain string or three languages, and perhaps apart for each programming language.
import type { Json } from "../base/json.ts";
import { type Text, verbatim } from "../base/text.ts";

/** A plain string is shown to every student as it is. */
export type Message = string | Text;

export function asText(message: Message): Text;
export function asText(message: Message | undefined): Text | undefined;
export function asText(message: Message | undefined): Text | undefined {
  return typeof message === "string" ? verbatim(message) : message;
}

/** `javascript` includes TypeScript. `other` stands in for every language that is not listed. */
export interface ByLanguage<T> {
  readonly python?: T;
  readonly javascript?: T;
  readonly other?: T;
}

interface Speaker {
  readonly language: string;
}

/** What fits the student's programming language, or else `other`. */
export function byLanguage<T>(grading: Speaker, choices: ByLanguage<T> & { readonly other: T }): T;
export function byLanguage<T>(grading: Speaker, choices: ByLanguage<T>): T | undefined;
export function byLanguage<T>({ language }: Speaker, choices: ByLanguage<T>): T | undefined {
  return Object.hasOwn(choices, language) ? choices[language as keyof ByLanguage<T>] : choices.other;
}

export function inOwnLanguage(grading: Speaker, words: Message | ByLanguage<Message> | undefined): Message | undefined {
  return typeof words !== "object" || "en" in words ? words : byLanguage(grading, words);
}

const IN_PYTHON = new Map<Json, string>([
  [true, "True"],
  [false, "False"],
  [null, "None"],
]);

/** A simple value as the student would write it: `None` in Python, and otherwise as in JSON. */
export function literal(grading: Speaker, value: string | number | boolean | null): string {
  return byLanguage(grading, { python: IN_PYTHON.get(value) }) ?? JSON.stringify(value);
}
