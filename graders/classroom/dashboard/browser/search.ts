/** The letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;

/** Without case, accents, punctuation or spaces. Each Chinese character is a word. */
function wordsOf(text: string): string[] {
  const folded = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const plain = folded.replace(/[øłđıßæœ]/g, (letter) => PLAIN[letter] ?? letter);
  // Unicode counts these apostrophes as letters.
  return plain.replace(/[\u02b9-\u02bf]/gu, " ").match(WORD) ?? [];
}

export interface Searchable {
  readonly name: string;
  readonly others: readonly string[];
}

/** Whether the query stands in a field, however its words are joined or parted: `oneil` in `O’Neil`. */
function hasPhrase(field: readonly string[], query: readonly string[]): boolean {
  const phrase = query.join("");
  if (query.length === 1 && field.some((word) => word.includes(phrase))) return true;
  return field.some((_, start) =>
    field
      .slice(start, start + phrase.length)
      .join("")
      .startsWith(phrase),
  );
}

/** Gives, for a query, whether each student matches. */
export function searchIn(students: readonly Searchable[]): (query: string) => boolean[] {
  const index = students.map(({ name, others }) => ({ name: wordsOf(name), others: others.map(wordsOf) }));
  return (typed) => {
    const query = wordsOf(typed);
    if (query.length === 0)
      return students.map(({ name, others }) => [name, ...others].some((field) => field.includes(typed.trim())));
    const found = index.map(
      ({ name, others }) =>
        [name, ...others].some((field) => hasPhrase(field, query)) ||
        query.every((sought) => name.some((word) => word.startsWith(sought))),
    );
    if (found.includes(true)) return found;
    // An id with a name, say. Only whole words count here, since most ids hold any two digits.
    return index.map(({ name, others }) =>
      query.every((word) => [name, ...others].some((each) => each.includes(word))),
    );
  };
}
