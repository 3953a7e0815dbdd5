/** How many simpler cases one failure may cost. A count, not a time, so that the report is the same on every run. */
const ATTEMPTS = 60;

/** Moves to a simpler case for as long as one still fails, within a budget. */
export async function shrink<Case>(
  failing: Case,
  simpler: (current: Case) => Iterable<Case>,
  stillFails: (candidate: Case) => Promise<boolean>,
  attempts = ATTEMPTS,
): Promise<Case> {
  let left = attempts;
  for (const candidate of simpler(failing)) {
    if (left-- <= 0) break;
    if (await stillFails(candidate)) return shrink(candidate, simpler, stillFails, left);
  }
  return failing;
}
