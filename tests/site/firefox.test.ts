import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
// Playwright drives only its own build of Firefox.
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { faultAt } from "../support/faults.ts";
import { grade } from "../support/grading.ts";
import { hostedSite } from "./site.ts";

const executablePath = ["/usr/bin/firefox-esr", "/usr/bin/firefox"].find(existsSync);
const SAMPLE = [
  ["time-tool", "py-twelve-hour-clock", "time_tool_lesson.py"],
  ["order-tools", "py-any-customer", "order_tools.py"],
  ["time-tool", "ts-hides-tool-failure", "time_tool_lesson.ts"],
  ["order-tools", "ts-never-stale", "order_tools.ts"],
] as const;

test.skipIf(!executablePath)("Firefox gives the command line's statuses", { timeout: 600_000 }, async () => {
  const [browser, site] = await Promise.all([launch({ browser: "firefox", executablePath }), hostedSite()]);
  onTestFinished(async () => {
    site.close();
    await browser.close();
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(240_000);
  await page.goto(site.url);
  for (const [lesson, fault, file] of SAMPLE) {
    await page.evaluate(`location.hash = "${lesson}"`);
    await page.waitForSelector(`[aria-label^="${file.slice(0, -2)}"]`);
    const source = readFileSync(join(faultAt(fault, lesson), file), "utf8");
    await page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([${JSON.stringify(source)}], "${file}"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }`);
    await page.waitForFunction(
      `!document.querySelector(".cm-content").innerText.includes("TODO") && !!document.querySelector('[aria-label^="${file}"]')`,
    );
    await page.click("#grade");
    await page.waitForSelector(".score, #aside");
    const statuses = await page.$$eval("[data-check]", (rows) => rows.map((row) => row.getAttribute("data-status")));
    const { checks } = await grade(faultAt(fault, lesson), { lesson });
    expect(statuses, fault).toEqual(checks.map(({ status }) => status));
  }
});
