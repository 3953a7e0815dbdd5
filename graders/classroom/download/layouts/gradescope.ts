import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import * as v from "valibot";
import { GraderError, messageOf } from "../../../base/errors.ts";
import { text } from "../../../base/text.ts";
import { stemOf } from "../file-kinds.ts";
import { type FileItem, groupBy, Refusal } from "../item.ts";
import { shown } from "../names.ts";
import { attemptNotes, type Claim, type Layout, NOTHING, workIn } from "./layout.ts";

const METADATA = "submission_metadata.yml";

// Every value is read as a string, so that a student number keeps its leading zeros.
const Field = v.pipe(
  v.nullish(v.string(), ""),
  v.trim(),
  v.transform((value) => (/^(?:~|null)$/.test(value) ? "" : value)),
);
const Submitter = v.object({ ":name": Field, ":sid": Field, ":email": Field });
const Metadata = v.record(
  v.string(),
  v.object({ ":submitters": v.optional(v.union([v.array(Submitter), v.null(), v.literal("")])), ":created_at": Field }),
);

/** A folder `submission_<id>` for each hand-in, and `submission_metadata.yml`, which says whose it is */
export const gradescope: Layout = {
  name: "gradescope",
  async read(items) {
    const metadata = items.find(({ name }) => name === METADATA);
    if (metadata?.kind !== "file") return NOTHING;
    const [byName, byStem] = [groupBy(items, ({ name }) => name), groupBy(items, stemOf)];
    const submissions = Object.entries(await readMetadata(metadata))
      .map(([key, entry]) => ({
        key,
        item: (byName.get(key) ?? byStem.get(key))?.[0],
        time: Date.parse(entry[":created_at"]) || 0,
        submitters: entry[":submitters"] || [],
      }))
      .filter(({ submitters }) => submitters.length > 0)
      .sort((a, b) => b.time - a.time || b.key.localeCompare(a.key, "en", { numeric: true }));

    const entries = submissions.flatMap((submission) =>
      submission.submitters.map(({ ":name": name, ":sid": sid, ":email": email }, index) => ({
        submission,
        // Students type their own numbers, and two may share a name. An e-mail address is one person's.
        person: email.toLowerCase() || (sid ? `${sid}/${name}` : `${submission.key}/${index}`),
        student: { id: sid || email || name || submission.key, name, aliases: sid && email ? [email] : [] },
      })),
    );
    const latest = [...groupBy(entries, ({ person }) => person).values()].map((own) => ({
      ...own[0],
      attempts: own.length,
    }));
    const claims = [...groupBy(latest, ({ submission }) => submission.key).values()].map(
      (members): Claim => ({
        students: members.map(({ student }) => ({ ...student, idKind: "school" })),
        submitted: members[0].submission.time ? new Date(members[0].submission.time).toISOString() : undefined,
        async gather() {
          const { key, item } = members[0].submission;
          if (!item) throw missing(shown(key));
          const attempts = Math.max(...members.map(({ attempts }) => attempts));
          return { items: await workIn(item), notes: attemptNotes(attempts) };
        },
      }),
    );
    return { claims, used: [metadata, ...submissions.flatMap(({ item }) => item ?? [])] };
  },
};

async function readMetadata(file: FileItem): Promise<v.InferOutput<typeof Metadata>> {
  try {
    return v.parse(Metadata, load(await withoutResults(file), { schema: FAILSAFE_SCHEMA, json: true }));
  } catch (cause) {
    const why = shown(messageOf(cause).split("\n")[0] ?? "");
    throw new GraderError(
      text(
        `${METADATA} cannot be read (${why}). Export the submissions from Gradescope again.`,
        `无法读取 ${METADATA}（${why}）。请从 Gradescope 重新导出。`,
        `無法讀取 ${METADATA}（${why}）。請從 Gradescope 重新匯出。`,
      ),
      { cause },
    );
  }
}

/** The output of earlier grading runs is nearly all of the file, and not always valid YAML. */
async function withoutResults(file: FileItem): Promise<string> {
  const kept: string[] = [];
  let skipBelow = Number.POSITIVE_INFINITY;
  for await (const line of createInterface({ input: Readable.from(file.read()) })) {
    const [, indent = "", key] = /^( *)["']?(:?\w[\w.-]*)["']?:(?:\s|$)/.exec(line) ?? [];
    if (key !== undefined && indent.length <= skipBelow) {
      skipBelow = key === ":results" || key === ":history" ? indent.length : Number.POSITIVE_INFINITY;
    }
    // A copy, since a slice of a string keeps the whole chunk that it was cut from.
    if (skipBelow === Number.POSITIVE_INFINITY && !/^\uFEFF?(?:---|\.\.\.)\s*$/.test(line)) {
      kept.push(Buffer.from(line).toString());
    }
  }
  return kept.join("\n");
}

function missing(folder: string): Refusal {
  return new Refusal(
    text(
      `${METADATA} lists ${folder}, but the download does not hold it.`,
      `${METADATA} 列出了 ${folder}，但下载文件中没有它。`,
      `${METADATA} 列出了 ${folder}，但下載檔案中沒有它。`,
    ),
  );
}
