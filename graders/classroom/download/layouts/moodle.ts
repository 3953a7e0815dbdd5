import { groupBy, type Item } from "../item.ts";
import { type Layout, workIn } from "./layout.ts";

const PATTERN = /^(?<name>.+?)(?:_(?<id>\d*))?_assignsubmission_[a-z\d]+(?:_(?<file>.*))?$/s;

/** `<Full Name>_<id>_assignsubmission_file/<path>`, or flat: `<Full Name>_<id>_assignsubmission_file_<file>` */
export const moodle: Layout = {
  name: "moodle",
  async read(items) {
    const parts = items.flatMap((item) => {
      const { name, id, file } = PATTERN.exec(item.name)?.groups ?? {};
      return name === undefined ? [] : [{ item, name, id: id || name, file }];
    });
    // Teams and participants are numbered apart, so a number alone does not tell whose a file is.
    const owners = groupBy(parts, ({ id, name }) => `${id}/${name}`);
    return {
      used: parts.map(({ item }) => item),
      claims: [...owners.values()].map((own) => ({
        students: [{ id: own[0].id, name: own[0].name, aliases: [], idKind: "moodle" }],
        async gather() {
          const work = own.map(({ item, file }) => (file ? [{ ...item, name: file } satisfies Item] : workIn(item)));
          return { items: (await Promise.all(work)).flat() };
        },
      })),
    };
  },
};
