// Secret keys that students leave in their work.
import { text } from "./text.ts";

export const KEY_IN_SOURCE = text(
  "Your work holds an API key of its own, which costs nothing here. But whoever gets the file can spend your money with that key. If it is real, revoke it, and read keys from environment variables.",
  "你的作业里写有自己的 API 密钥（不扣分）。但任何拿到这个文件的人，都能用它花掉你的钱。如果密钥是真的，请立即作废，并改为从环境变量读取。",
  "你的作業裡寫有自己的 API 金鑰（不扣分）。但任何拿到這個檔案的人，都能用它花掉你的錢。如果金鑰是真的，請立即撤銷，並改為從環境變數讀取。",
);

const BY_SHAPE = /(?<![\w-])(?:sk-|gh[opsu]_|github_pat_|AIza|hf_|gsk_)[\w-]{20,}/g;
const BY_NAME = /(?<=(?:api[_-]?key|_KEY|_TOKEN|_SECRET)["']?\]?[ \t]{0,9}[=:,][ \t]{0,9}["'`]|\bBearer )[\w.-]{20,}/gi;
const SHOWN = 4;

/** A placeholder such as `your-api-key-goes-here` has no digit. */
export function keysIn(code: string): string[] {
  const found = [...code.matchAll(BY_SHAPE), ...code.matchAll(BY_NAME)].map(([key]) => key);
  return [...new Set(found)].filter((key) => /\d/.test(key));
}

/** For wherever a student's code or words are shown. */
export function maskKeys(shown: string, keys: readonly string[] = keysIn(shown)): string {
  // By its beginning, since a long line may have been cut within the key.
  const mask = (masked: string, key: string): string =>
    masked.replace(new RegExp(`${key.slice(0, 16).replaceAll(".", "\\.")}[\\w.-]*`, "g"), `${key.slice(0, SHOWN)}****`);
  return keys.slice(0, 100).reduce(mask, shown);
}

/** The same data with these keys masked in every text. */
export function withKeysMasked<T>(data: T, keys: readonly string[]): T {
  if (keys.length === 0) return data;
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? maskKeys(value, keys) : value));
}
