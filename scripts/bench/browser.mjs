import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { chromium } from "playwright-core";
import { root } from "../checkout.mjs";
import { batchOf, writeClass } from "./class.mjs";
import { CLI, PYTHON, run, sideBySide, timed } from "./measure.mjs";
import { RIGHT_PYTHON } from "./single.mjs";

export const STUDENTS = 20;
const BARE_PAGE = `<script type="module">
  import { loadPyodide } from "./pyodide/pyodide.mjs";
  document.title = (await loadPyodide()).runPython("'ready'");
</script>`;

/** @param {import("playwright-core").Page} page */
async function grade(page) {
  await page.focus(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(readFileSync(RIGHT_PYTHON, "utf8"));
  // Timed in the page, since a driver's polling is coarse.
  const took = await page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    const status = document.querySelector("#status");
    new MutationObserver(() => /^Score/.test(status.textContent) && resolve(performance.now() - start))
      .observe(status, { childList: true, characterData: true, subtree: true });
    document.querySelector("#grade").click();
  })`);
  if (!(await page.innerText("#status")).includes("100/100")) throw new Error("a right program lost points");
  return Number(took);
}

/**
 * Each visit is a first one, in a context with nothing cached.
 * @param {string} scratch
 * @param {number} rounds
 */
export async function measureBrowser(scratch, rounds) {
  const folder = join(scratch, "site");
  await run([process.execPath, CLI, "site", folder]);
  symlinkSync(join(root, "node_modules/pyodide"), join(folder, "pyodide"));
  writeFileSync(join(folder, "bare.html"), BARE_PAGE);
  const server = serve({ fetch: new Hono().use(serveStatic({ root: folder })).fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({ executablePath: process.env.BENCH_CHROMIUM ?? "/usr/bin/chromium" });
  const classFolder = join(scratch, "browser-class");
  writeClass(classFolder, STUDENTS);

  /** @type {(path: string) => Promise<{ page: import("playwright-core").Page, since(): number }>} */
  const visit = async (path) => {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(`http://127.0.0.1:${port}/${path}`, { waitUntil: "commit" });
    return { page, since: () => performance.now() - start };
  };
  /** @type {Awaited<ReturnType<typeof visit>>} */
  let student;
  try {
    const site = await sideBySide(
      {
        async bare() {
          const { page, since } = await visit("bare.html");
          await page.waitForFunction(`document.title === "ready"`);
          const took = since();
          await page.close();
          return took;
        },
        async editor() {
          student = await visit("#time-tool");
          await student.page.waitForFunction(`document.querySelector(".cm-content")`);
          return student.since();
        },
        first: () => grade(student.page).then(student.since),
        async later() {
          // A student edits for a while, and the next Python starts meanwhile.
          await student.page.waitForTimeout(6000);
          const took = await grade(student.page);
          await student.page.close();
          return took;
        },
        commandLine: () => timed(() => run([process.execPath, CLI, "grade", RIGHT_PYTHON, "--python", PYTHON])),
      },
      rounds,
    );
    const batches = await sideBySide(
      {
        bubblewrap: () => batchOf(classFolder, { flags: ["--python", PYTHON] }),
        inBrowser: () => batchOf(classFolder, { flags: ["--runtime", "browser"] }),
      },
      1,
    );
    return { ...site, ...batches };
  } finally {
    await browser.close();
    server.close();
  }
}
