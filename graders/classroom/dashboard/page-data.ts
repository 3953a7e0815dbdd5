// What the written page and its script in browser/ agree on. Both compile this file.
import type { Listing, Remark } from "./code/listing.ts";

/** Students are known by their position in the table as it is written. */
export interface PageData {
  /** A class repeats itself, so each distinct part of its feedback is stored once. All of it is escaped markup. */
  readonly parts: readonly string[];
  /** For each student, the positions in `parts` of their feedback. */
  readonly feedback: readonly (readonly number[])[];
  /** For each student, as plain text: the script colours only what is looked at. */
  readonly work?: readonly { readonly listings: readonly Listing[]; readonly remarks: readonly Remark[] }[];
  /** The students that each choice of the table's menu shows. */
  readonly filters: Readonly<Record<string, readonly number[]>>;
}
