import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.ts";
import type { Lang } from "../base/text.ts";
import { htmlPage, jsonBlock } from "../report/html-page.ts";
import { html } from "../report/markup.ts";
import type { Start } from "./api.ts";
import { DESK_STYLE } from "./style.ts";

export function deskPage(lang: Lang, start: Start): string {
  return htmlPage({
    lang,
    title: "toolgrade review",
    style: DESK_STYLE,
    script: readFileSync(packagePath("dist/browser/review.js"), "utf8"),
    asksItsServer: true,
    body: html`<div id="desk"></div>${jsonBlock("start", start)}`,
  });
}
