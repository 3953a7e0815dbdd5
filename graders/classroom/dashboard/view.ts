import type { Lang } from "../../base/text.ts";
import { oneLine } from "../../report/evidence.ts";
import { type Html, html } from "../../report/markup.ts";
import type { ClassResults, Row } from "../types.ts";
import { studentFileName } from "./file-name.ts";
import type { Filter } from "./table-page.ts";

/** What the sections of one dashboard share. */
export class View {
  readonly results: ClassResults;
  readonly lang: Lang;
  readonly filters = new Map<string, Filter>();
  readonly #ids: readonly string[];
  readonly #positions: ReadonlyMap<Row, number>;

  constructor(results: ClassResults) {
    this.results = results;
    this.lang = results.lang;
    this.#ids = results.rows.map((row) => row.id);
    this.#positions = new Map(results.rows.map((row, position) => [row, position]));
  }

  /** Adds a choice to the table's menu. A control with the returned key as `data-filter` selects it. */
  addFilter(group: string, label: string, rows: readonly Row[]): string {
    // Made of its words, so that it names the same choice after the class is graded again.
    let key = `${group}: ${label}`;
    while (this.filters.has(key)) key += "+";
    this.filters.set(key, { group, label, members: rows.flatMap((row) => this.#positions.get(row) ?? []) });
    return key;
  }

  /** Opens the student's feedback in the dashboard or, where scripts are off, as its own page. */
  link(row: Row, label: string = row.name || row.id): Html {
    const file = encodeURIComponent(studentFileName(row.id, this.#ids));
    return html`<a href="students/${file}.html" class="student">${oneLine(label)}</a>`;
  }
}
