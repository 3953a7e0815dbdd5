// All that a key does. The buttons and the list of keys are made from the same table.
import type { Edits } from "./edits.ts";
import { moveCursor } from "./lines.ts";
import type { FormName, Store } from "./store.ts";
import { WORDS } from "./words.ts";

export interface Desk {
  readonly store: Store;
  readonly edits: Edits;
}

export interface Command {
  /** As `KeyboardEvent.key` has it. */
  readonly key: string;
  readonly label: string;
  can?(desk: Desk): boolean;
  run(desk: Desk): void;
}

const focus = (selector: string) => (): void => {
  const field = document.querySelector<HTMLElement>(selector);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
};

const opens = (form: FormName, key: string, label: string, can?: Command["can"]): Command => ({
  key,
  label,
  can: (desk) => desk.store.state.student !== undefined && (can?.(desk) ?? true),
  run: ({ store }) => store.change({ form }),
});

const reverts = (action: "undo" | "redo", key: string): Command => ({
  key,
  label: WORDS[action],
  can: ({ store, edits }) => edits.can(action) || store.state.unsaved > 0,
  run: ({ edits }) => edits.watch(edits.revert(action)),
});

function markSeen({ store, edits }: Desk): void {
  const concerns = store.line?.concerns ?? [];
  const kinds = new Set(concerns.filter(({ blocks }) => !blocks).map(({ kind }) => kind));
  edits.watch(edits.decide([...kinds].map((concern) => ({ kind: "seen", concern }))));
  if (!concerns.some(({ blocks }) => blocks)) store.advance();
}

export const COMMANDS = {
  next: { key: "j", label: WORDS.next, run: ({ store }) => store.step(1) },
  previous: { key: "k", label: WORDS.previous, run: ({ store }) => store.step(-1) },
  search: { key: "/", label: WORDS.search, run: focus("#search") },
  queue: {
    key: "q",
    label: WORDS.queueOrEveryone,
    run: ({ store }) => store.narrow({ search: "", filter: store.state.filter === "queue" ? "everyone" : "queue" }),
  },
  down: { key: "ArrowDown", label: WORDS.lineDown, run: ({ store }) => moveCursor(store, 1) },
  up: { key: "ArrowUp", label: WORDS.lineUp, run: ({ store }) => moveCursor(store, -1) },
  pageDown: { key: "PageDown", label: WORDS.pageDown, run: ({ store }) => moveCursor(store, 20) },
  pageUp: { key: "PageUp", label: WORDS.pageUp, run: ({ store }) => moveCursor(store, -20) },
  marked: { key: "n", label: WORDS.nextMarked, run: ({ store }) => moveCursor(store, "marked") },
  feedback: { key: "v", label: WORDS.readFeedback, run: focus("#marking") },
  points: { key: "p", label: WORDS.manualPoints, run: focus("#points input") },
  seen: {
    key: "d",
    label: WORDS.seen,
    // Not before the work is on the screen.
    can: ({ store }) => store.state.student !== undefined && !!store.line?.concerns.some(({ blocks }) => !blocks),
    run: markSeen,
  },
  line: opens("line", "c", WORDS.commentOnLine, ({ store }) => store.state.cursor !== undefined),
  whole: opens("whole", "w", WORDS.commentOnWhole),
  adjust: opens("adjust", "a", WORDS.adjust),
  score: opens("score", "s", WORDS.setScore),
  everyone: opens("everyone", "m", WORDS.sameMistake, ({ store: { state } }) =>
    (state.view?.mistakes ?? []).some(({ students }) => students.includes(state.selected ?? "")),
  ),
  due: opens("due", "e", WORDS.extension, ({ store }) => store.state.student?.due !== undefined),
  entry: opens("entry", "f", WORDS.otherFile, ({ store }) => (store.state.student?.sources.length ?? 0) > 1),
  replace: opens("replace", "r", WORDS.replacement),
  regrade: {
    key: "g",
    label: WORDS.regrade,
    can: ({ store }) => !!store.state.student?.code,
    run: ({ edits }) => edits.watch(edits.regrade()),
  },
  undo: reverts("undo", "u"),
  redo: reverts("redo", "y"),
  help: { key: "?", label: WORDS.keys, run: ({ store }) => store.change({ form: "help" }) },
} as const satisfies Record<string, Command>;

const SYMBOLS: Readonly<Record<string, string>> = { ArrowDown: "↓", ArrowUp: "↑", PageDown: "PgDn", PageUp: "PgUp" };

export const keyName = ({ key }: Command): string => SYMBOLS[key] ?? key;

export function onKey(event: KeyboardEvent, desk: Desk): void {
  const { target, key } = event;
  if (desk.store.state.form || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  // Letters mean nothing in a field for points, so commands work there too.
  const isTyping = target instanceof Element && target.matches("select, input:not([type=number])");
  if (key === "Escape" || (key === "Enter" && isTyping && target.matches("input"))) focus("#code")();
  const isScrolling = key in SYMBOLS && target instanceof Element && target.id === "marking";
  const sought = key.length === 1 ? key.toLowerCase() : key;
  const command = Object.values<Command>(COMMANDS).find((each) => each.key === sought);
  if (!command || isTyping || isScrolling) return;
  event.preventDefault();
  // A key that is held down moves on, but decides nothing.
  const isRepeatedEdit = event.repeat && ["d", "g", "u", "y"].includes(sought);
  if (!isRepeatedEdit && (command.can?.(desk) ?? true)) command.run(desk);
}
