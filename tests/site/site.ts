// A written site on a plain static host, under a path of its own.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { toolgrade } from "../support/grading.ts";

const PATH = "/课程/tools/";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

export const CHROMIUM = ["/usr/bin/chromium", "/usr/bin/chromium-browser"].find(existsSync);

export async function hostedSite(cwd?: string) {
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  const write = async (from = cwd) =>
    expect(await toolgrade(["site", folder], { cwd: from })).toMatchObject({ exitCode: 0, stderr: "" });
  await write();
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? "");
    const file = join(folder, path.slice(PATH.length) || "index.html");
    asked.push(path);
    if (!path.startsWith(PATH) || !existsSync(file)) response.writeHead(404).end();
    else
      response
        .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" })
        .end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${encodeURI(PATH)}`;
  return { folder, url, asked, write, close: () => server.close().closeAllConnections() };
}

export async function enter(page: Page, source: string): Promise<void> {
  await page.focus(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export async function finished(page: Page): Promise<void> {
  await page.waitForSelector("#grade[aria-disabled=true]");
  await page.waitForSelector("#grade[aria-disabled=false]", { timeout: 180_000 });
}

/** By keyboard. It gives each check's status. */
export async function graded(page: Page): Promise<Record<string, string | undefined>> {
  await Promise.all([finished(page), page.keyboard.press("Control+Enter")]);
  return page.$$eval("[data-check]", (rows) =>
    Object.fromEntries(rows.map(({ dataset }) => [dataset.check, dataset.status])),
  );
}
