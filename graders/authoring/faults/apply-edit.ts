import { closest } from "fastest-levenshtein";
import { type Text, text } from "../../base/text.ts";
import { type Edit, lineError } from "./fault-file.ts";

/**
 * The source with the edit made. Its lines must stand there once, as they are or all moved in or out by as many spaces.
 * `path` is the fault's, for errors.
 */
export function applyEdit(source: string, edit: Edit, path: string): string {
  const lines = source.split("\n");
  // Editors trim the ends of lines, and nobody can see them.
  const [there, sought] = [lines.map((line) => line.trimEnd()), edit.before.map((line) => line.trimEnd())];
  const anchor = Math.max(0, sought.findIndex(Boolean));
  const places = [...there.keys()]
    .map((start) => ({ start, shift: indentOf(there[start + anchor]) - indentOf(sought[anchor]) }))
    .filter(({ start, shift }) => sought.every((line, index) => there[start + index] === shifted(line, shift)));
  const exact = places.filter(({ shift }) => shift === 0);
  const [place, ...others] = exact.length > 0 ? exact : places;
  const file = `solutions/${edit.file}`;
  if (!place) throw lineError(path, edit.line, notThere(file, sought, there));
  if (others.length > 0)
    throw lineError(
      path,
      edit.line,
      ambiguous(
        file,
        [place, ...others].map(({ start }) => start),
      ),
    );
  return lines
    .toSpliced(place.start, sought.length, ...edit.after.map((line) => shifted(line, place.shift)))
    .join("\n");
}

const indentOf = (line = ""): number => line.search(/[^ ]|$/);

const shifted = (line: string, shift: number): string =>
  line && " ".repeat(Math.max(0, indentOf(line) + shift)) + line.slice(indentOf(line));

function notThere(file: string, sought: readonly string[], there: readonly string[]): Text {
  const lost = sought.find((line) => !there.some((each) => each.trim() === line.trim()));
  if (lost === undefined)
    return text(
      `These lines no longer follow one another in ${file}, or are indented in another way. Put a line @@ between edits that lie apart.`,
      `这几行在 ${file} 里已经不再相连，或者缩进变了。不相邻的改动之间请用一行 @@ 隔开。`,
      `這幾行在 ${file} 裡已經不再相連，或是縮排變了。不相鄰的改動之間請用一行 @@ 隔開。`,
    );
  const nearest = closest(lost, there);
  const place = `${file}:${there.indexOf(nearest) + 1}`;
  return text(
    `The solution has no line ${JSON.stringify(lost)}. The nearest is ${place}, ${JSON.stringify(nearest)}.`,
    `答案里没有 ${JSON.stringify(lost)} 这一行。最接近的是 ${place} 的 ${JSON.stringify(nearest)}。`,
    `解答裡沒有 ${JSON.stringify(lost)} 這一行。最接近的是 ${place} 的 ${JSON.stringify(nearest)}。`,
  );
}

function ambiguous(file: string, starts: readonly number[]): Text {
  const lines = starts.map((start) => start + 1).join(", ");
  return text(
    `This edit fits ${file} at lines ${lines}. Add a neighbouring line, with a space before it, to say which.`,
    `这处改动在 ${file} 的第 ${lines} 行都对得上。请加上相邻的一行（以空格开头），指明是哪一处。`,
    `這處改動在 ${file} 的第 ${lines} 行都對得上。請加上相鄰的一行（以空格開頭），指明是哪一處。`,
  );
}
