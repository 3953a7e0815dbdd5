import { fieldError } from "../base/json-file.ts";
import type { Manifest } from "../schemas/manifest.generated.ts";

/** `after` and `names` must name what exists, and no check may wait for itself. */
export function refuseBadPrerequisites({ groups, names }: Manifest, path: string): void {
  const checks = new Map(
    groups.flatMap((group, g) =>
      group.checks.map((check, c) => [check.id, { ...check, place: `/groups/${g}/checks/${c}` }] as const),
    ),
  );
  const cleared = new Set<string>();
  const visit = (id: string, trail: readonly string[]): void => {
    const check = checks.get(id);
    if (!check || cleared.has(id)) return;
    const unknownName = check.names?.find((name) => !names.some((each) => each.name === name));
    if (unknownName !== undefined)
      throw fieldError(path, `${check.place}/names`, `"${unknownName}" is not one of the lesson's names.`);
    const way = [...trail, id];
    for (const earlier of check.after?.flat() ?? []) {
      if (!checks.has(earlier)) throw fieldError(path, `${check.place}/after`, `there is no check "${earlier}".`);
      if (way.includes(earlier)) {
        const circle = [...way.slice(way.indexOf(earlier)), earlier].join(" → ");
        throw fieldError(path, `${check.place}/after`, `these checks wait for each other: ${circle}.`);
      }
      visit(earlier, way);
    }
    cleared.add(id);
  };
  for (const id of checks.keys()) visit(id, []);
}
