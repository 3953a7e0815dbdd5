import { sha256 } from "../base/digest.ts";
import type { Lang } from "../base/text.ts";
import { type Html, html } from "./markup.ts";

/** Data for a page's script. */
export function jsonBlock(id: string, value: unknown): Html {
  const json = { markup: JSON.stringify(value).replaceAll("<", "\\u003c") };
  return html`<script type="application/json" id="${id}">${json}</script>`;
}

export interface Page {
  readonly lang: Lang;
  readonly title: string;
  readonly style: string;
  readonly script?: string;
  /** Whether the script may fetch from where the page came from. */
  readonly asksItsServer?: boolean;
  readonly body: Html;
}

/** One self-contained file. Its policy lets it load nothing, and run no script or style but its own. */
export function htmlPage({ lang, title, style, script, asksItsServer, body }: Page): string {
  const allowed = (source: string): string => `'sha256-${sha256(source, "base64")}'`;
  const policy = [
    "default-src 'none'",
    `style-src ${allowed(style)}`,
    `script-src ${script ? allowed(script) : "'none'"}`,
    ...(asksItsServer ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = html`<html lang="${lang}">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>${title}</title>
      <style>${{ markup: style }}</style>
    </head>
    <body>${body}${script && html`<script>${{ markup: script }}</script>`}</body>
  </html>`;
  return `<!doctype html>\n${page.markup}\n`;
}

/** A horizontal bar. It is SVG because the policy allows no `style` attribute to give a width. */
export function bar(...segments: readonly (readonly [tone: string, fraction: number])[]): Html {
  let start = 0;
  const rectangles = segments.map(([tone, fraction]) => {
    start += fraction;
    const [x, width] = [start - fraction, fraction].map(percentage);
    return fraction > 0 && html`<rect class="${tone}" x="${x}" width="${width}" height="100%"/>`;
  });
  return html`<svg class="bar" aria-hidden="true">${rectangles}</svg>`;
}

export const percentage = (fraction: number): string => `${Math.round(fraction * 1000) / 10}%`;
