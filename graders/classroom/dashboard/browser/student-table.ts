// The table is written with the page, so it can be read without scripts. Here its rows are only hidden and moved.
import type { PageData } from "../page-data.ts";
import { element } from "./dom.ts";
import { searchIn } from "./search.ts";
import type { State } from "./state.ts";

export interface Student {
  /** The address of their link, which no other student has. */
  readonly key: string;
  readonly position: number;
  readonly row: HTMLTableRowElement;
}

export class StudentTable {
  readonly body = element("#students tbody", HTMLTableSectionElement);
  readonly headings = [...document.querySelectorAll<HTMLElement>("#students thead th")];
  readonly columns = this.headings.map(({ dataset }) => dataset.column ?? "");
  readonly students: readonly Student[] = [...this.body.rows].map((row, position) => ({
    key: row.querySelector("a")?.getAttribute("href") ?? "",
    position,
    row,
  }));
  readonly #search = searchIn(
    this.students.map((student) => ({
      name: this.#textOf(student, "name"),
      others: [
        this.#textOf(student, "id"),
        this.#textOf(student, "note"),
        ...(student.row.dataset.aliases ?? "").split("\t"),
      ],
    })),
  );
  readonly #filters: PageData["filters"];
  #ordered = this.students;
  #shown: Partial<State> = {};

  constructor(filters: PageData["filters"]) {
    this.#filters = filters;
  }

  /** The students that are on view, from the top. */
  get listed(): Student[] {
    return this.#ordered.filter(({ row }) => !row.hidden);
  }

  show(state: State): void {
    if (state.sort && state.sort !== this.#shown.sort) this.#sort(state.sort);
    if (state.search !== this.#shown.search || state.filter !== this.#shown.filter) this.#narrow(state);
    this.#shown = state;
  }

  #cellOf({ row }: Student, column: string): HTMLElement | undefined {
    return row.cells[this.columns.indexOf(column)];
  }

  #textOf(student: Student, column: string): string {
    return this.#cellOf(student, column)?.textContent ?? "";
  }

  #narrow({ search, filter }: State): void {
    const members = this.#filters[filter] && new Set(this.#filters[filter]);
    const found = this.#search(search);
    for (const { row, position } of this.students) {
      const hidden = !found[position] || members?.has(position) === false;
      if (row.hidden !== hidden) row.hidden = hidden;
    }
    const { length } = this.listed;
    element("#shown", HTMLElement).textContent = String(length);
    element("#none", HTMLElement).hidden = length > 0;
  }

  #sort({ column, descending }: NonNullable<State["sort"]>): void {
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    this.headings[this.columns.indexOf(column)]?.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
    const keyed = this.students.map((student) => {
      const order = this.#cellOf(student, column)?.dataset.order;
      return { student, isNumber: order !== undefined, key: order ?? this.#textOf(student, column) };
    });
    keyed.sort((a, b) => {
      const ascending = a.isNumber ? Number(a.key) - Number(b.key) : collator.compare(a.key, b.key);
      // Empty cells go last in both directions: no score is neither the lowest nor the highest.
      return Number(!a.key) - Number(!b.key) || (descending ? -ascending : ascending);
    });
    this.#ordered = keyed.map(({ student }) => student);
    // Emptied first: taking rows out one by one restyles all that follow each.
    this.body.replaceChildren();
    for (const { row } of this.#ordered) this.body.append(row);
  }
}
