// All that the page knows. Each change is drawn at once, so a key that follows it acts on what is shown.
import { searchIn } from "../../classroom/dashboard/browser/search.ts";
import type { ClassView, StudentLine, StudentView } from "../api.ts";
import { fetchClass, fetchStudent } from "./client.ts";

export type FormName = "line" | "whole" | "adjust" | "score" | "due" | "entry" | "replace" | "everyone" | "help";

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** The reader's choices, which a reload keeps. */
interface Choices {
  readonly lesson: string;
  /** `queue`, `everyone`, or the id of a mistake. */
  readonly filter: string;
  readonly search: string;
  readonly selected?: string;
  readonly by: string;
}

export interface State extends Choices {
  readonly view?: ClassView;
  /** Always the selected student's. */
  readonly student?: StudentView;
  /** Whoever has been in the queue stays in its list, so that it doesn't move under the reader. */
  readonly queued: ReadonlySet<string>;
  readonly cursor?: Place;
  readonly form?: FormName;
  /** How many edits are not yet known to be on disk. */
  readonly unsaved: number;
  readonly lastSaved?: string;
  /** Edits that were refused. They stay until they are dismissed. */
  readonly failures: readonly string[];
  /** Why what is shown may be out of date. */
  readonly trouble?: string;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Store {
  /** Called while the student who is being left is still the selected one. */
  onLeave?: () => void;
  #state: State;
  readonly #draw: () => void;
  #drawsDue = 0;
  #version = "";
  #search: (query: string) => boolean[] = () => [];
  #listed: readonly StudentLine[] = [];
  /** Answers can overtake each other. Only that to the last question counts. */
  readonly #asked = { class: 0, student: 0 };

  constructor(by: string, draw: () => void) {
    const choices: Choices = { lesson: "", filter: "", search: "", by, ...history.state };
    this.#state = { ...choices, queued: new Set(), unsaved: 0, failures: [] };
    this.#draw = draw;
  }

  get state(): State {
    return this.#state;
  }

  /** The students in the list, from the top. */
  get listed(): readonly StudentLine[] {
    return this.#listed;
  }

  get line(): StudentLine | undefined {
    return this.#state.view?.students.find(({ id }) => id === this.#state.selected);
  }

  change(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    if ("view" in changes || "filter" in changes || "search" in changes) this.#listed = this.#list();
    // Drawing may itself change something, and Preact can't be entered twice.
    if (this.#drawsDue++ > 0) return;
    try {
      for (let done = 0; done < this.#drawsDue; done++) this.#draw();
    } finally {
      this.#drawsDue = 0;
    }
  }

  /** For a reload, and for coming back from the dashboard. */
  remember(): void {
    const { lesson, filter, search, selected, by } = this.#state;
    history.replaceState({ lesson, filter, search, selected, by } satisfies Choices, "");
  }

  select(id: string | undefined): void {
    if (id === this.#state.selected) return;
    this.onLeave?.();
    this.change({ selected: id, student: undefined, cursor: undefined });
    void this.#loadStudent();
  }

  step(by: number): void {
    const other = this.#listed[this.#listed.findIndex(({ id }) => id === this.#state.selected) + by];
    if (other) this.select(other.id);
  }

  /** On to the next in the list who waits for a person. */
  advance(): void {
    const after = this.#listed.findIndex(({ id }) => id === this.#state.selected) + 1;
    const next = this.#listed.slice(after).find(({ concerns }) => concerns.length > 0);
    if (next) this.select(next.id);
  }

  narrow(choices: Partial<Pick<Choices, "filter" | "search">>): void {
    this.change(choices);
    if (!this.#listed.some(({ id }) => id === this.#state.selected)) this.select(this.#listed[0]?.id);
  }

  openLesson(lesson: string): void {
    this.onLeave?.();
    this.#version = "";
    const blank = { view: undefined, student: undefined, selected: undefined, cursor: undefined };
    this.change({ ...blank, lesson, filter: "", search: "", queued: new Set() });
    void this.refresh();
  }

  /** Takes in whatever has changed, also in another tab or by a batch run. */
  async refresh(): Promise<void> {
    const asked = ++this.#asked.class;
    try {
      const latest = await fetchClass(this.#state.lesson, this.#version);
      if (asked !== this.#asked.class) return;
      if (this.#state.trouble) this.change({ trouble: undefined });
      if (latest) this.#take(latest.view, latest.version);
      if (latest || !this.#state.student) await this.#loadStudent();
    } catch (error) {
      this.change({ trouble: messageOf(error) });
    }
  }

  #take(view: ClassView, version: string): void {
    this.#version = version;
    this.#search = searchIn(view.students.map(({ id, name, aliases }) => ({ name, others: [id, ...aliases] })));
    const waiting = view.students.filter(({ concerns }) => concerns.length > 0).map(({ id }) => id);
    const queued = new Set([...this.#state.queued, ...waiting]);
    const filter = this.#state.filter || (queued.size > 0 ? "queue" : "everyone");
    this.change({ view, lesson: view.lesson, queued, filter });
    if (!this.line) this.change({ selected: this.#listed[0]?.id, student: undefined, form: undefined });
  }

  async #loadStudent(): Promise<void> {
    const { lesson, selected } = this.#state;
    const asked = ++this.#asked.student;
    if (selected === undefined) return;
    try {
      const student = await fetchStudent(lesson, selected);
      if (asked === this.#asked.student && selected === this.#state.selected) this.change({ student });
    } catch (error) {
      this.change({ trouble: messageOf(error) });
    }
  }

  #list(): StudentLine[] {
    const { view, filter, search, queued } = this.#state;
    // A search is for a student, wherever they are.
    if (search.trim() !== "") {
      const found = this.#search(search);
      return view?.students.filter((_, index) => found[index]) ?? [];
    }
    const mistake = view?.mistakes.find(({ id }) => id === filter);
    const members = filter === "queue" ? queued : mistake && new Set(mistake.students);
    return view?.students.filter(({ id }) => members?.has(id) ?? true) ?? [];
  }
}
