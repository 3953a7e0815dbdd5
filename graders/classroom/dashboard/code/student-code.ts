// From a row of the gradebook to what the code view shows.
import * as v from "valibot";
import { oneLine, paragraphsOf } from "../../../report/evidence.ts";
import { STATUS_LABELS } from "../../../report/labels.ts";
import { explanationsOf } from "../../../report/outline.ts";
import { isNotebookFile } from "../../../runtime/notebook/notebook.ts";
import type { ClassResults, Row, WorkFile } from "../../types.ts";
import { WORDS } from "../words.ts";
import type { Block, Language, Listing, Remark } from "./listing.ts";

/** In characters, for all of one student's files. */
const ROOM = 400_000;
/** A line costs a page as much as this many characters. */
const LINE = 40;

export function listingsOf(row: Row, { filesOf }: Pick<ClassResults, "filesOf">, room = ROOM): Listing[] {
  const { entry, otherEntries = [] } = row.report ?? {};
  let left = Math.min(room, ROOM);
  return (filesOf?.(row) ?? []).map((file) => {
    const { path } = file;
    const role = path === entry ? "graded" : otherEntries.includes(path) ? "candidate" : undefined;
    const blocks = blocksOf(file);
    const cost = blocks?.reduce((sum, { text }) => sum + text.length + LINE * text.split("\n").length, 0) ?? 0;
    if (cost > left) return { path, role };
    left -= cost;
    return { path, role, blocks };
  });
}

/** Only what the student may read. */
export function remarksOf({ report, comments = [] }: Row, { lang }: Pick<ClassResults, "lang">): Remark[] {
  const mistakes = (report ? explanationsOf(report) : []).flatMap(({ number, check, title, problem }): Remark[] => {
    if (!check.location) return [];
    const { file: place, line } = check.location;
    const label = number ? `${WORDS.problem[lang]} ${number}` : STATUS_LABELS.blocked[lang];
    return [{ place, line, tone: number ? "fail" : "blocked", label, text: problem[0] ?? title }];
  });
  const said = comments.flatMap(({ at, by, text }): Remark[] => {
    const label = oneLine(by || WORDS.instructor[lang]);
    return at ? [{ place: at.file, line: at.line, tone: "accent", label, text: paragraphsOf(text).join("\n") }] : [];
  });
  return [...mistakes, ...said];
}

const Named = v.fallback(v.object({ name: v.optional(v.string()), language: v.optional(v.string()) }), {});
const Notebook = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cells: v.array(v.object({ cell_type: v.string(), source: v.optional(v.union([v.string(), v.array(v.string())])) })),
    metadata: v.nullish(v.object({ kernelspec: v.optional(Named), language_info: v.optional(Named) })),
  }),
);

function blocksOf({ path, text }: WorkFile): Block[] | undefined {
  if (text === undefined) return undefined;
  const notebook = isNotebookFile(path) ? v.safeParse(Notebook, text) : undefined;
  if (!notebook?.success) return [{ place: path, language: languageOf(path), text: withPlainBreaks(text) }];
  const { cells, metadata } = notebook.output;
  const kernel = metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "";
  return cells.map(({ cell_type, source = "" }, index) => ({
    place: `${path}[${index + 1}]`,
    cell: index + 1,
    text: withPlainBreaks([source].flat().join("")),
    ...(cell_type === "code" ? { language: /script/i.test(kernel) ? "typescript" : "python" } : { isProse: true }),
  }));
}

const languageOf = (path: string): Language | undefined =>
  /\.pyw?$/i.test(path) ? "python" : /\.[cm]?[jt]s$/i.test(path) ? "typescript" : undefined;

const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
