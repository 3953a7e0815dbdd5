// What new loop and MCP lessons have in common. Each starts from a built-in lesson.
import { readJsonFile } from "../../base/json-file.ts";
import { packagePath } from "../../base/package.ts";
import { LANGS, type Text } from "../../base/text.ts";
import { MANIFEST_FILE } from "../../lesson/lesson.ts";
import { assignmentFile, withPointsTable } from "../../lesson/points-table.ts";
import type { Manifest } from "../../schemas/manifest.generated.ts";
import { type File, jsonText } from "./folder.ts";

export const builtInManifest = (id: string): Manifest =>
  readJsonFile<Manifest>(packagePath("lessons", id, MANIFEST_FILE));

/** The manifest, and the assignment in each language with its table of points. */
export function describingFiles(manifest: Manifest, assignment: Text): File[] {
  const checks = manifest.groups.flatMap((group) => group.checks);
  return [
    [MANIFEST_FILE, jsonText(manifest)],
    ...LANGS.map((lang): File => [assignmentFile(lang), withPointsTable(assignment[lang], checks, lang)]),
  ];
}
