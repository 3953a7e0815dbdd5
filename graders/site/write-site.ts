import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../base/digest.ts";
import { GraderError } from "../base/errors.ts";
import { packagePath } from "../base/package.ts";
import { type Lang, text } from "../base/text.ts";
import { removeTree } from "../base/trees.ts";
import type { CourseConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { jsonBlock } from "../report/html-page.ts";
import { FEEDBACK_STYLE } from "../report/html-style.ts";
import { html } from "../report/markup.ts";
import { webPath } from "../runtime/web/files.ts";
import type { SiteData } from "./course-data.ts";
import { gather } from "./gather.ts";
import { SITE_STYLE } from "./style.ts";

const OFFLINE = "offline.js";
/** A file's name changes with its content, so that no cache can mix two sites. */
const VERSIONED = /^(grader-[\da-f]{12}|course-[\da-f]{12}\.json)$/;
const ICON = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="%232457c5"/><path d="m9 17 5 5 9-11" fill="none" stroke="white" stroke-width="4"/></svg>`;

/** Writes a static site into an empty folder, or over an earlier one. Other files in that are kept. */
export async function writeSite(
  folder: string,
  config: CourseConfig,
  choices: { readonly lesson?: string; readonly lang?: Lang },
): Promise<readonly Lesson[]> {
  const supplies = readdirSync(webPath()).filter((name) => name !== "headless.js" && name !== OFFLINE);
  const present = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const isOurs = present.every((name) => name.startsWith(".")) || present.some((name) => VERSIONED.test(name));
  if (!isOurs || (existsSync(folder) && !statSync(folder).isDirectory())) throw inTheWay(folder);
  const { lessons, sources, image } = await gather(config, choices.lesson);
  const imageText = JSON.stringify(image);
  const data: SiteData = {
    lang: choices.lang ?? config.lang,
    lessons,
    grader: `grader-${readFileSync(packagePath("dist/build-id"), "utf8").slice(0, 12)}`,
    image: `course-${sha256(imageText).slice(0, 12)}.json`,
  };
  const assets = new Map<string, string | Buffer>([
    ...supplies.map((name) => [`${data.grader}/${name}`, readFileSync(webPath(name))] as const),
    [data.image, imageText],
  ]);
  const page = pageOf(data);
  const offline = `const FILES = ${JSON.stringify([...assets.keys()])}; // ${sha256(page)}\n${readFileSync(webPath(OFFLINE))}`;
  // The page comes last, so a site that is being served never names a file that is not there yet.
  for (const [path, content] of [...assets, [OFFLINE, offline], [".nojekyll", ""], ["index.html", page]] as const) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  for (const name of present)
    if (VERSIONED.test(name) && name !== data.grader && name !== data.image) removeTree(join(folder, name));
  return sources;
}

function pageOf(data: SiteData): string {
  const page = html`<html lang="${data.lang ?? "en"}">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <link rel="icon" href="${ICON}">
      <title>toolgrade</title>
      <style>${{ markup: FEEDBACK_STYLE + SITE_STYLE }}</style>
    </head>
    <body>
      <div id="site"></div>
      <noscript>This page needs JavaScript. 此页面需要启用 JavaScript。</noscript>
      ${jsonBlock("data", data)}
      <script src="${data.grader}/site.js"></script>
    </body>
  </html>`;
  return `<!doctype html>\n${page.markup}\n`;
}

const inTheWay = (folder: string): GraderError =>
  new GraderError(
    text(
      `${folder} holds other files, and no site of toolgrade's. Give a new or empty folder.`,
      `${folder} 里有别的文件，而且不是 toolgrade 生成的网站。请指定一个新的或空的文件夹。`,
      `${folder} 裡有別的檔案，而且不是 toolgrade 產生的網站。請指定一個新的或空的資料夾。`,
    ),
  );
