// What the three protocols have in common. The model and the checks know a conversation only in these terms.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import type { Refusal } from "./refusal.ts";

/** As a driver relays it. Headers have lower-case names, and are never shown: one may hold a key of the student's. */
export type HttpRequest = { method: string; url: string; headers: JsonObject; body: string };

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly arguments: string;
}

export interface Result {
  readonly id: string;
  readonly text: string;
  /** Whether the protocol's own field marks it as an error. */
  readonly flagged: boolean;
}

export type Item =
  | { readonly kind: "system" | "user" | "assistant"; readonly text: string }
  | ({ readonly kind: "call" } & Call)
  | ({ readonly kind: "result" } & Result);

export interface OfferedTool {
  readonly name: Json | undefined;
  readonly description: Json | undefined;
  readonly parameters: Json | undefined;
}

/** What one request shows the model. */
export interface Prompt {
  readonly items: readonly Item[];
  readonly tools: readonly OfferedTool[];
  readonly choice: "auto" | "none" | "required";
  readonly parallel: boolean;
}

/** One message of the model's. */
export interface Message {
  readonly text: string | undefined;
  readonly calls: readonly Call[];
}

export interface Rendered {
  readonly whole: JsonObject;
  /** The same as server-sent events. */
  events(): string[];
}

export interface Protocol {
  readonly pathEnding: string;
  /** Makes what it can of any request, so that a refused one can be shown too. */
  read(body: JsonObject): Prompt;
  whyRefused(body: JsonObject, request: HttpRequest): Refusal | undefined;
  /** Where a call can't hold just any text as its arguments: the nearest that it can. */
  carry?(text: string): string;
  /** `serial` is another number for each response. */
  render(message: Message, body: JsonObject, serial: number): Rendered;
  renderRefusal(refusal: Refusal): JsonObject;
  /** Serves a request about what the service has stored. Undefined where there is no such thing. */
  manage?(method: string, path: string, body: JsonObject): JsonObject | undefined;
}

export const fieldsOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: Json | undefined): JsonObject[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
export const NAME_PATTERN = "^[a-zA-Z0-9_-]{1,64}$";
export const isName = (value: Json | undefined): boolean =>
  typeof value === "string" && new RegExp(NAME_PATTERN).test(value);

/** Whether it is a string or a list of typed parts, which is what every protocol takes as content. */
export function isContent(value: Json | undefined): boolean {
  return typeof value === "string" || (Array.isArray(value) && listOf(value).every(({ type }) => type));
}

export function textIn(content: Json | undefined): string {
  if (typeof content === "string") return content;
  if (!isContent(content)) return JSON.stringify(content ?? null);
  return listOf(content)
    .map(({ text }) => text ?? "")
    .join("");
}

/** Cuts text as a stream does: anywhere but inside a character. */
export const pieces = (text: string): string[] => text.match(/.{1,9}/gsu) ?? [];

export const namedEvent = (event: JsonObject): string => `event: ${event.type}\ndata: ${JSON.stringify(event)}`;
