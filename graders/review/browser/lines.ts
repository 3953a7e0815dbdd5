// The cursor in the code. The lines are the server's markup, which is the same as on the student's page.
import type { Place, Store } from "./store.ts";

const allLines = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("#code .line")];

export function placeOf(line: HTMLElement): Place {
  return { file: JSON.parse(line.parentElement?.dataset.place ?? '""'), line: Number(line.dataset.line) };
}

export function lineAt(place: Place | undefined): HTMLElement | undefined {
  const numbered = document.querySelectorAll<HTMLElement>(`#code .line[data-line="${place?.line}"]`);
  return [...numbered].find((line) => placeOf(line).file === place?.file);
}

/** By a number of lines, from one file into the next, or round to the next line with a remark. */
export function moveCursor(store: Store, by: number | "marked"): void {
  const [lines, current] = [allLines(), lineAt(store.state.cursor)];
  const index = current ? lines.indexOf(current) : -1;
  const line =
    by === "marked"
      ? [...lines.slice(index + 1), ...lines].find((each) => each.matches(".marked"))
      : lines[Math.max(0, Math.min(lines.length - 1, index + by))];
  if (line) store.change({ cursor: placeOf(line) });
}
