import { kindOf, mayHoldCode, stemOf } from "../file-kinds.ts";
import { groupBy, type Item } from "../item.ts";
import { folded } from "../names.ts";
import { sameId } from "../unique-ids.ts";
import { type Layout, workIn } from "./layout.ts";

/** Each subfolder, source file, archive or document is one student. */
export const plain: Layout = {
  name: "plain",
  async read(items) {
    const used = items.filter(isHandIn);
    const claims = [...groupBy(used, (item) => folded(stemOf(item))).values()].flatMap((namesakes) =>
      namesakes.map((item) => ({
        // `a.py` beside `a/` may be another person, so it keeps its ending.
        students: [
          {
            id: namesakes.length > 1 ? item.name : stemOf(item),
            name: "",
            aliases: [],
            ...(namesakes.length > 1 && { sharedId: stemOf(item) }),
          },
        ],
        folder: item.kind === "folder" ? item.path?.toString() : undefined,
        gather: async () => ({ items: await workIn(item), notes: namesakes.length > 1 ? [sameId(stemOf(item))] : [] }),
      })),
    );
    return { claims, used };
  },
};

export function isHandIn(item: Item): boolean {
  return mayHoldCode(item) || (item.kind === "file" && kindOf(item.name) === "document");
}
