import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { firefox } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { faultAt } from "../support/faults.ts";
import { grade } from "../support/grading.ts";
import { graded, hostedSite } from "./site.ts";

const executablePath = ["/usr/bin/firefox-esr", "/usr/bin/firefox"].find(existsSync);

test.skipIf(!executablePath)(
  "Firefox gives the statuses that the command line does",
  { timeout: 400_000 },
  async () => {
    const [browser, site] = await Promise.all([
      firefox.launch({ channel: "moz-firefox", executablePath }),
      hostedSite(),
    ]);
    onTestFinished(async () => {
      site.close();
      await browser.close();
    });
    // Emulating these takes a command that Firefox lacks.
    const page = await browser.newPage({ colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null });
    for (const [lesson, fault, file] of [
      ["time-tool", "py-twelve-hour-clock", "time_tool_lesson.py"],
      ["time-tool", "ts-hides-tool-failure", "time_tool_lesson.ts"],
      ["order-tools", "ts-never-stale", "order_tools.ts"],
      ["order-tools", "py-any-customer", "order_tools.py"],
    ] as const) {
      await page.goto(`${site.url}#${lesson}`);
      await page.waitForSelector(`[aria-label^="${file.slice(0, -2)}"]`);
      const source = readFileSync(join(faultAt(fault, lesson), file), "utf8");
      await page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([${JSON.stringify(source)}], "${file}"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }`);
      await page.waitForFunction(
        `!document.querySelector(".cm-content").innerText.includes("TODO") && document.querySelector('[aria-label^="${file}"]')`,
      );
      const { checks } = await grade(faultAt(fault, lesson), { lesson });
      expect(await graded(page), fault).toEqual(Object.fromEntries(checks.map(({ id, status }) => [id, status])));
    }
  },
);
