import { existsSync } from "node:fs";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { RIGHT } from "../classroom/run/course.ts";
import { hasSandbox } from "../support/sandbox.ts";
import { GRADES, gradedCourse, MARKUP, startReview } from "./desk.ts";

const executablePath = ["/usr/bin/chromium", "/usr/bin/chromium-browser"].find(existsSync);

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** An error, a breach of the page's policy or a reload fails the test. */
  async function open(url: URL): Promise<Page> {
    const page = await browser.newPage();
    const trouble: string[] = [];
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    page.on("console", (message) => /Content Security/.test(message.text()) && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    await page.goto(url.href);
    page.on("load", () => trouble.push("reloaded"));
    await page.waitForSelector("#code .line");
    return page;
  }

  /** With `\n` for Enter and `\t` for Tab. */
  async function type(page: Page, typed: string): Promise<void> {
    for (const key of typed) await page.keyboard.press(key === "\t" ? "Tab" : key);
  }

  /** Types, and waits until all is saved and shown. */
  async function keys(page: Page, typed: string): Promise<void> {
    await type(page, typed);
    await page.waitForSelector("#status.pass", { state: "attached" });
    await page.waitForSelector("#marking .feedback", { state: "attached" });
  }

  test("a class is marked by keyboard alone, and a second tab follows", async () => {
    const course = await gradedCourse();
    const { url, child } = await startReview(course);
    const page = await open(url);
    expect(await page.innerText("#progress")).toBe("0 of 3 settled");

    // Faster than the server answers, and once with no Enter.
    await keys(page, "5\n2j4\n");
    expect(course.scores(GRADES)).toEqual({ ann: "15", bo: "8", cy: "9" });
    expect(await page.innerText("#progress")).toBe("3 of 3 settled");
    expect(await page.innerText(".steps")).toMatch(/−1\b/);

    await keys(page, "e");
    await page.fill("[name=due]", "2020-10-06T09:00");
    await keys(page, "\n");
    expect(course.scores(GRADES).cy).toBe("10");

    await page.keyboard.press("ArrowDown");
    await keys(page, "cThis squares.\n");
    expect(await page.innerText('.line[data-line="2"] + .remark.accent')).toBe("Dr Wu This squares.");

    await keys(page, "k");
    expect([await page.innerText("#marking h1"), await page.locator("img").count()]).toEqual([MARKUP, 0]);
    expect(await page.innerText(".line")).toBe(`# ${MARKUP}`);
    await page.keyboard.type("wsqu");
    await page.keyboard.press("ArrowDown");
    await keys(page, "\n\n");
    expect(course.read(`${GRADES}/students/bo.html`)).toContain("This squares.");

    await type(page, "m\tThe task was unclear.\t2");
    expect(await page.innerText("dialog .primary")).toBe("Save for 2 students");
    await keys(page, "\n");
    expect(course.scores(GRADES)).toEqual({ ann: "15", bo: "10", cy: "12" });
    await keys(page, "u");
    expect(course.scores(GRADES)).toEqual({ ann: "15", bo: "8", cy: "10" });
    await keys(page, "y");

    await keys(page, "a-99\tToo much.\n");
    expect(await page.innerText("dialog [role=alert]")).toContain("below the minimum");
    expect(await page.inputValue("dialog textarea")).toBe("Too much.");
    await page.keyboard.press("Escape");

    const second = await open(url);
    await keys(page, "/ann\n");
    await keys(page, "s14\tAppeal: see me.\n");
    expect(course.scores(GRADES)).toEqual({ ann: "14", bo: "10", cy: "12" });
    expect(course.read(`${GRADES}/students/ann.html`)).toMatch(/Dr Wu.*Appeal: see me\./);
    await second.waitForSelector('#marking .total b:text-is("14")');

    child.kill("SIGKILL");
    await child;
    await keys(page, "p1\n");
    expect([await page.innerText("#status"), await page.innerText("#trouble")]).toEqual([
      "",
      expect.stringContaining("Not saved for Ann Lee"),
    ]);
  }, 240_000);

  test.skipIf(!hasSandbox)(
    "work that does not load is looked at, and another file or a replacement is graded",
    async () => {
      const course = await gradedCourse({
        "class/ann/work.py": "def double(",
        "class/ann/second.py": "x = 1\n",
        "mailed/work.py": RIGHT,
      });
      const page = await open((await startReview(course, "--lang", "zh-CN")).url);
      expect(await page.innerText(".concern")).toMatch(/无法加载.*Choose another/s);
      expect(await page.innerText("#code .marked")).toBe("def double(");
      await keys(page, "d");
      expect(await page.locator(".concern").count()).toBe(0);

      await keys(page, "fs\t\n");
      expect(await page.innerText("#code summary")).toMatch(/second\.py Graded/);
      await keys(page, "ur");
      await page.setInputFiles("[webkitdirectory]", course.path("mailed"));
      await page.focus("[name=reason]");
      await keys(page, "Mailed in time.\n");
      expect(course.grades(GRADES).ann?.auto_score).toBe("10");

      await page.setViewportSize({ width: 360, height: 640 });
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    },
    240_000,
  );
});

test.skipIf(!executablePath)("with --runtime browser, work is graded again in a browser", async () => {
  const inWebAssembly = "import sys\ndef double(n):\n    return 2 * n if sys.platform == 'emscripten' else 0\n";
  const course = await gradedCourse({ "class/bo/work.py": inWebAssembly });
  expect(course.grades(GRADES).bo?.auto_score).toBe("0");
  const { ask } = await startReview(course, "--runtime", "browser");
  const { status, text } = await ask("api/regrade", { body: { lesson: "doubling", student: "bo" } });
  expect(status, text).toBe(200);
  expect(course.grades(GRADES).bo?.auto_score).toBe("10");
});
