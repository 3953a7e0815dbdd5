// What is graded for each student: their hand-in, and what a person chose in its place.
import { existsSync } from "node:fs";
import { type Decision, standing } from "../decisions/decision.ts";
import { historiesOf, LEDGER } from "../decisions/ledger.ts";
import { type DownloadOptions, handInAt } from "../download/open-download.ts";
import { type Attempt, choiceKey, choiceOf, readGradedClass, type Seat } from "../folder/graded-class.ts";
import type { HandIn } from "../types.ts";
import { NOTHING_HANDED_IN, type Task } from "./attempt.ts";
import type { Place } from "./seats.ts";

/** A hand-in is graded also where a person chose other work, so that the choice can be undone at once. */
export function tasksFor(places: readonly Place[], history: readonly Decision[], options: DownloadOptions) {
  const histories = historiesOf(
    history,
    places.map(({ seat }) => seat.row),
  );
  const own = new Map(places.flatMap(({ handIn }) => (handIn ? [[handIn, { handIn }] as [HandIn, Task]] : [])));
  const chosen = new Map<Place, [key: string, task: Task]>();
  for (const place of places) {
    const choice = choiceOf(standing(histories.get(place.seat.row.id) ?? []));
    const { path, entry } = choice ?? {};
    const handIn = path === undefined ? place.handIn : existsSync(path) && handInAt(path, [], options);
    if (choice && handIn) chosen.set(place, [choiceKey(choice), { handIn, entry, isReplacement: path !== undefined }]);
  }
  const seatsWith = (attempts: ReadonlyMap<Task | undefined, Attempt>): Seat[] =>
    places.map((place) => {
      const [key, task] = chosen.get(place) ?? [];
      const made = attempts.get(task);
      return {
        ...place.seat,
        own: attempts.get(place.handIn && own.get(place.handIn)) ?? NOTHING_HANDED_IN,
        chosen: key && made ? { [key]: made } : undefined,
      };
    });
  return { tasks: [...own.values(), ...[...chosen.values()].map(([, task]) => task)], seatsWith };
}

/** Keeps the grade of a replacement that has since been deleted, and of a choice that `review` made during the run. */
export function withEarlierChoices(seats: readonly Seat[], out: string): Seat[] {
  const before = new Map(readGradedClass(out)?.seats.map((seat) => [seat.row.id, seat]));
  const histories = historiesOf(
    LEDGER.read(out)?.decisions ?? [],
    seats.map(({ row }) => row),
  );
  return seats.map((seat) => {
    const choice = choiceOf(standing(histories.get(seat.row.id) ?? []));
    const [key, old] = [choice ? choiceKey(choice) : "", before.get(seat.row.id)];
    const isSameWork = choice?.path !== undefined || old?.own.work === seat.own.work;
    const made = seat.chosen?.[key] ?? (isSameWork ? old?.chosen?.[key] : undefined);
    return { ...seat, chosen: made && { [key]: made } };
  });
}
