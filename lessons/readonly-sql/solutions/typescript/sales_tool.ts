import { rmdir } from "node:fs/promises";
import { inWorker } from "./in-worker.ts";

type Result = { ok: true; rows: object[]; truncated: boolean } | { ok: false; error: string };

const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;
const ONE_SELECT = /^\s*(select|with)\b[^;]*;?\s*$/i;

export async function fetchSalesDataUsingSqliteQuery(query: string, dbPath: string, seconds: number): Promise<Result> {
  if (!ONE_SELECT.test(query.replace(QUOTED_OR_COMMENT, " "))) {
    return { ok: false, error: "Send one SELECT statement." };
  }
  const result = await inWorker<Result>({ query, dbPath }, seconds);
  if (result) return result;
  // The worker leaves no lock if it was ended before it began.
  await Promise.allSettled([rmdir(`${dbPath}.lock`)]);
  return { ok: false, error: "The query took too long." };
}
