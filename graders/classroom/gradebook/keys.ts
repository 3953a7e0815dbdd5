/** An id as it is compared where letter case and width don't count. */
export const foldedKey = (key: string): string => key.normalize("NFKC").toLowerCase();

/** The letters and digits of a name. A download's file names lose the rest. */
export const squashed = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The same whichever part of a name comes first. */
export function nameKey(name: string): string {
  const letters = [...squashed(name)];
  return letters.map((_, at) => [...letters.slice(at), ...letters.slice(0, at)].join("")).sort()[0] ?? "";
}

/** False only where both names are known and have no part in common. */
export function mayBeOnePerson(one: string, other: string): boolean {
  const hasPartOf = (whole: string, name: string): boolean =>
    name
      .split(/[\s,]+/)
      .map(squashed)
      .some((part) => part.length > 1 && squashed(whole).includes(part));
  return !one || !other || nameKey(one) === nameKey(other) || hasPartOf(one, other) || hasPartOf(other, one);
}
