import type { JSX } from "preact";
import type { Html } from "../../report/markup.ts";

/** What the report's own templates made, in which every text is escaped. */
export const Markup = ({ of }: { readonly of: Html | false }): JSX.Element | null =>
  of ? <div dangerouslySetInnerHTML={{ __html: of.markup }} /> : null;
