import type { Lang } from "./text.ts";

/** The user's language. Windows has no LANG, so `Intl` is asked where the environment is silent. */
export function langOfLocale(env: NodeJS.ProcessEnv = process.env): Lang {
  // Of all that `Intl` offers, only this has no tables to load.
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || new Intl.PluralRules().resolvedOptions().locale;
  if (!/^zh(?![a-z])/i.test(locale)) return "en";
  return /hant|[-_](TW|HK|MO)\b/i.test(locale) && !/hans/i.test(locale) ? "zh-TW" : "zh-CN";
}
