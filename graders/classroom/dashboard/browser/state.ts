// What the reader has chosen. It lives in the tab's history, so reloading and going back keep it. It is not in the
// address, which a browser prints on every page: that could put one student's name on another's feedback.

/** It holds names and ids, never positions: the page may have been written anew before a reload. */
export interface State {
  readonly search: string;
  readonly filter: string;
  readonly sort?: { readonly column: string; readonly descending: boolean };
  /** Whose feedback is shown. Opened from the table, it leads on to the table's other students. */
  readonly open?: { readonly student: string; readonly fromTable: boolean };
}

export class Store {
  #state: State = { search: "", filter: "", ...history.state };
  readonly #show: (state: State) => void;

  constructor(show: (state: State) => void) {
    this.#show = show;
    addEventListener("popstate", () => this.change({ open: history.state?.open }));
  }

  get state(): State {
    return this.#state;
  }

  change(changes: Partial<State>): void {
    // Open feedback is a step of its own in the history, so that Back closes it.
    const isNewStep = changes.open !== undefined && history.state?.open === undefined;
    this.#state = { ...this.#state, ...changes };
    this.#show(this.#state);
    if (isNewStep) history.pushState(this.#state, "");
    else history.replaceState(this.#state, "");
  }

  closeFeedback(): void {
    if (!this.#state.open) return;
    this.#state = { ...this.#state, open: undefined };
    this.#show(this.#state);
    history.back();
  }
}
