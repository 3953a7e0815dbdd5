import { type Lang, text } from "../../../base/text.ts";
import { visible } from "../../../base/visible.ts";
import { type Html, html } from "../../../report/markup.ts";
import { highlightedLines } from "./highlight.ts";
import type { Block, Listing, Remark } from "./listing.ts";

const WORDS = {
  code: text("Code", "代码", "程式碼"),
  graded: text("Graded", "计分文件", "計分檔案"),
  candidate: text("Did not count", "未计分", "未計分"),
  notShown: text("Not text, or too long to show", "不是文本，或太长而未显示", "不是文字，或太長而未顯示"),
  cell: text("Cell", "单元格", "儲存格"),
};

/** The part of a student's feedback that shows their work. */
export function codeSection(listings: readonly Listing[], remarks: readonly Remark[], lang: Lang): Html {
  return html`${listings.length > 0 && html`<h2>${WORDS.code[lang]}</h2>${codeView(listings, remarks, lang)}`}`;
}

/** Each file, with each remark under its line. The first is open, and so is any with a remark. */
export function codeView(listings: readonly Listing[], remarks: readonly Remark[], lang: Lang): Html {
  const files = listings.map(({ path, role, blocks }, index) => {
    const tag = role && html`<span class="tag ${role === "graded" ? "accent" : "skipped"}">${WORDS[role][lang]}</span>`;
    const heading = html`<code>${visible(path)}</code> ${tag}`;
    if (!blocks) return html`<p class="file">${heading} <span class="soft">${WORDS.notShown[lang]}</span></p>`;
    const isOpen = index === 0 || blocks.some(({ place }) => remarks.some((remark) => remark.place === place));
    return html`<details class="file" ${isOpen && "open"}>
      <summary>${heading}</summary>${blocks.map((block) => blockView(block, remarks, lang))}
    </details>`;
  });
  return html`${files}`;
}

function blockView(block: Block, all: readonly Remark[], lang: Lang): Html {
  const remarks = all.filter(({ place }) => place === block.place);
  const lines = highlightedLines(block).map((code, index) => {
    const here = remarks.filter(({ line }) => line === index + 1);
    const marked = here[0] && ` marked ${here[0].tone}`;
    return html`<div class="line${marked}" data-line="${index + 1}"><code>${code}</code></div>${here.map(remarkView)}`;
  });
  // The place is written as JSON, since an attribute can't hold every character of a file's name.
  return html`<div class="block${block.isProse && " prose"}" data-place="${JSON.stringify(block.place)}">
    ${block.cell !== undefined && html`<p class="cell">${WORDS.cell[lang]} ${block.cell}</p>`}${lines}
  </div>`;
}

const remarkView = ({ tone, label, text }: Remark): Html => html`<p class="remark ${tone}"><b>${label}</b> ${text}</p>`;
