import { expect, test } from "vitest";
import { persistentMistakes, warningsFor } from "../../../graders/classroom/dashboard/term/trends.ts";
import { TERM } from "./sample-term.ts";

test("neither work that is not due nor work that waits for a person puts anyone behind", () => {
  expect(TERM.students.map((student) => [student.id, ...warningsFor(student, TERM).map(({ en }) => en)])).toEqual([
    ["steady"],
    ["repeats"],
    ["gone", "Did not hand in two.", "The total is 50%."],
    ["falls", "Fell from 100% to 50% in two."],
    ["waits"],
  ]);
});

test("a mistake persists where the same student makes it again", () => {
  const found = persistentMistakes(TERM);
  expect(found.map(({ topic, counts, repeaters }) => [topic.headline, counts, repeaters.map(({ id }) => id)])).toEqual([
    ["Problem of crash.", [1, 1, 1], ["repeats"]],
  ]);
});
