// Addresses are relative, so each carries the token that the page was opened with.
import type { ClassView, Refusal, Saved, StudentView } from "../api.ts";
import { WORDS } from "./words.ts";

async function ask(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => undefined);
  // A server that was started again has another token.
  if (!response || response.status === 403) throw new Error(WORDS.unreachable);
  if (response.status >= 400) throw new Error(((await response.json()) as Refusal).error);
  return response;
}

/** Undefined where `version` is still the latest. */
export async function fetchClass(
  lesson: string,
  version: string,
): Promise<{ view: ClassView; version: string } | undefined> {
  const response = await ask(`class?${new URLSearchParams({ lesson })}`, { headers: { "If-None-Match": version } });
  if (response.status === 304) return undefined;
  return { view: await response.json(), version: response.headers.get("ETag") ?? "" };
}

export const fetchStudent = async (lesson: string, id: string): Promise<StudentView> =>
  (await ask(`student?${new URLSearchParams({ lesson, id })}`)).json();

export async function post(path: string, body: object): Promise<Partial<Saved>> {
  return (await ask(path, { method: "POST", body: body instanceof FormData ? body : JSON.stringify(body) })).json();
}
