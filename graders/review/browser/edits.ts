// Edits go to the server one after another, in the order in which they were made.
import type { Edit, Ruling } from "../api.ts";
import { post } from "./client.ts";
import { messageOf, type Store } from "./store.ts";
import { notSaved, studentCount, WORDS } from "./words.ts";

interface Done {
  readonly lesson: string;
  readonly edit: string;
  readonly whom: string;
}

export class Edits {
  readonly #store: Store;
  #last: Promise<unknown> = Promise.resolve();
  /** What this tab can undo and redo, the latest last. */
  readonly #stacks: Record<"undo" | "redo", Done[]> = { undo: [], redo: [] };

  constructor(store: Store) {
    this.#store = store;
  }

  can(action: "undo" | "redo"): boolean {
    return this.#stacks[action].length > 0;
  }

  /** For the selected student, unless others are named. */
  decide(rulings: readonly Ruling[], reason = "", students?: readonly string[]): Promise<void> {
    const edit: Edit = { ...this.#signed(reason, students), rulings };
    return this.#save("decide", edit, edit);
  }

  replace(files: readonly File[], reason: string): Promise<void> {
    const [about, body] = [this.#signed(reason), new FormData()];
    body.set("about", JSON.stringify(about));
    for (const file of files) body.set(`/${file.webkitRelativePath || file.name}`, file);
    return this.#save("replace", about, body);
  }

  regrade(): Promise<void> {
    const about = this.#signed("");
    return this.#save("regrade", about, { lesson: about.lesson, student: about.students[0] });
  }

  /** The last edit of this tab, or a line of the selected student's history. */
  revert(action: "undo" | "redo", edit?: string): Promise<void> {
    const { lesson, students } = this.#signed("");
    const named = edit === undefined ? undefined : { lesson, edit, whom: this.#whom(students) };
    return this.#inTurn(async () => {
      const done = named ?? this.#stacks[action].at(-1);
      if (!done) return undefined;
      await post(action, { lesson: done.lesson, edit: done.edit });
      this.#stacks[action] = this.#stacks[action].filter((each) => each.edit !== done.edit);
      this.#stacks[action === "undo" ? "redo" : "undo"].push(done);
      return `${action === "undo" ? WORDS.undone : WORDS.redone} · ${done.whom}`;
    });
  }

  /** For an edit that has no form to show its refusal in. The reader may be with another student by then. */
  watch(saving: Promise<void>): void {
    const whom = this.#whom(this.#signed("").students);
    saving.catch((error: unknown) =>
      this.#store.change({ failures: [...this.#store.state.failures, notSaved(whom, messageOf(error))] }),
    );
  }

  #signed(reason: string, students?: readonly string[]): Omit<Edit, "rulings"> {
    const { lesson, selected, by } = this.#store.state;
    return { lesson, students: students ?? (selected === undefined ? [] : [selected]), reason, by: by.trim() };
  }

  #whom([first = "", ...others]: readonly string[]): string {
    if (others.length > 0) return studentCount(others.length + 1);
    return this.#store.state.view?.students.find(({ id }) => id === first)?.name || first;
  }

  #save(path: string, { lesson, students }: Omit<Edit, "rulings">, body: object): Promise<void> {
    const whom = this.#whom(students);
    return this.#inTurn(async () => {
      const { edit } = await post(path, body);
      if (edit !== undefined) {
        this.#stacks.undo.push({ lesson, edit, whom });
        this.#stacks.redo = [];
      }
      return `${WORDS.saved} · ${whom}`;
    });
  }

  /** `send` gives the words for what it has done. */
  #inTurn(send: () => Promise<string | undefined>): Promise<void> {
    const store = this.#store;
    store.change({ unsaved: store.state.unsaved + 1 });
    const turn = this.#last.then(async () => {
      let lastSaved: string | undefined;
      try {
        lastSaved = await send();
        if (store.state.unsaved === 1) await store.refresh();
      } finally {
        store.change({ lastSaved, unsaved: store.state.unsaved - 1 });
      }
    });
    this.#last = turn.catch(() => undefined);
    return turn;
  }
}
