import { kindOf, stemOf } from "../file-kinds.ts";
import { groupBy } from "../item.ts";
import { attemptNotes, type Layout, NOTHING, workIn } from "./layout.ts";

const PATTERN = /^(?<id>[A-Za-z]{0,4}\d{5}[A-Za-z\d]*)-(?<name>\D.*?)(?:-(?<serial>\d+))?$/s;

/** `<student number>-<name>[-<serial>].zip`, or the folders that those unpack to */
export const chaoxing: Layout = {
  name: "chaoxing",
  async read(items) {
    const parts = items.flatMap((item) => {
      const { id, name = "", serial = 0 } = PATTERN.exec(stemOf(item))?.groups ?? {};
      return id === undefined ? [] : [{ item, id, name, serial: Number(serial) }];
    });
    const people = [...groupBy(parts, ({ id, name }) => `${id}/${name}`).values()];
    const packed = parts.some(({ item, name }) =>
      item.kind === "folder" ? /\P{ASCII}/u.test(name) : kindOf(item.name) === "zip",
    );
    // A number that many share is a date or a course, not a student's.
    if (!packed || groupBy(parts, ({ id }) => id).size * 2 <= people.length) return NOTHING;
    return {
      used: parts.map(({ item }) => item),
      claims: people.map((own) => {
        const serials = new Set(own.map(({ serial }) => serial));
        const latest = own.filter(({ serial }) => serial === Math.max(...serials)).map(({ item }) => item);
        return {
          students: [{ id: own[0].id, name: own[0].name, aliases: latest.slice(0, 1).map(stemOf), idKind: "school" }],
          gather: async () => ({
            items: (await Promise.all(latest.map(workIn))).flat(),
            notes: attemptNotes(serials.size),
          }),
        };
      }),
    };
  },
};
