import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ClassView, StudentLine } from "../api.ts";
import type { Desk } from "./commands.ts";
import { WORDS } from "./words.ts";

interface Props {
  readonly desk: Desk;
  readonly line: StudentLine;
  readonly items: ClassView["manual"];
}

/** Enter goes to the next field, and from the last one saves and goes on in the queue. Leaving a student saves too. */
export function Points({ desk: { store, edits }, line, items }: Props): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const fields = (): HTMLInputElement[] => [...(form.current?.querySelectorAll("input") ?? [])];
  const given = items.map(({ id }) => (Object.hasOwn(line.manual, id) ? String(line.manual[id]) : ""));

  /** What the fields held when they were last filled or sent. */
  const sent = useRef<string[]>([]);

  useLayoutEffect(() => {
    for (const [index, field] of fields().entries()) field.value = given[index] ?? "";
    sent.current = given;
  }, [line.id, given.join()]);

  useLayoutEffect(() => {
    store.onLeave = () => save(sent.current);
    return () => {
      store.onLeave = undefined;
    };
  });

  function save(before: readonly string[]): void {
    const values = fields().map(({ value }) => value);
    const rulings = items.flatMap(({ id: item }, index) => {
      const value = values[index] ?? "";
      return value === "" || value === before[index] ? [] : ({ kind: "manual", item, points: Number(value) } as const);
    });
    sent.current = values;
    if (rulings.length > 0) edits.watch(edits.decide(rulings));
  }

  // So that a number typed next is the next student's first.
  useLayoutEffect(() => {
    const isIdle = document.activeElement?.matches("body, #code, #points *, .rows *");
    if (!isIdle || store.state.form) return;
    fields()[0]?.focus({ preventScroll: true });
    fields()[0]?.select();
  }, [line.id]);

  function onKeyDown(event: KeyboardEvent): void {
    const next = fields()[fields().indexOf(event.target as HTMLInputElement) + 1];
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || !next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    save(given);
    const isSettled = line.concerns.every(({ kind }) => kind === "manual-points");
    if (isSettled && fields().every(({ value }) => value !== "")) store.advance();
  }

  return (
    <form id="points" class="card" ref={form} onKeyDown={onKeyDown} onSubmit={onSubmit}>
      <header>
        <h2>{WORDS.manualPoints}</h2>
        <button type="submit">
          {WORDS.saveAndNext}
          <kbd>↵</kbd>
        </button>
      </header>
      {items.map(({ id, title, points }) => (
        <label key={id}>
          {title}
          <input type="number" min={0} max={points} step="any" />
          <span class="soft">/{points}</span>
        </label>
      ))}
    </form>
  );
}
