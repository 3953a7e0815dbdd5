// Escaping for pages. A page's own script can use it too.

/** Markup that is safe to put in a page. Only `html` and `jsonBlock` make it. */
export interface Html {
  readonly markup: string;
}

type Content = Html | string | number | false | undefined | readonly Content[];

/** A template in which every value is escaped, unless it is `Html` already. Line breaks and indents are dropped. */
export function html(template: TemplateStringsArray, ...values: readonly Content[]): Html {
  const pieces = template.map((piece, index) => piece.replace(/\n\s*/g, "") + markupOf(values[index]));
  return { markup: pieces.join("") };
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function markupOf(content: Content): string {
  if (content === false || content === undefined) return "";
  if (typeof content !== "object") return String(content).replace(/[&<>"]/g, (each) => ENTITIES[each] ?? "");
  return "markup" in content ? content.markup : content.map(markupOf).join("");
}
