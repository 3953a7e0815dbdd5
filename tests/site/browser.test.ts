import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, type BrowserContext, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { ALL_REFUSED, pastPython } from "../runtime/web/past-python.ts";
import { faultAt } from "../support/faults.ts";
import { edited, folderWith, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";
import { CHROMIUM, enter, finished, graded, hostedSite } from "./site.ts";

const notPassed = (statuses: Record<string, string | undefined>): string[] =>
  Object.keys(statuses).filter((id) => statuses[id] !== "pass");
const solution = (lesson: string, file: string): string =>
  readFileSync(packagePath("lessons", lesson, "solutions", file), "utf8");
const pressing = (page: Page, selector: string) => Promise.all([finished(page), page.click(selector)]);
const typed = (page: Page) => page.innerText(".cm-content");

describe.skipIf(!CHROMIUM)("the site in Chromium", { timeout: 300_000 }, () => {
  let browser: Browser;
  let site: Awaited<ReturnType<typeof hostedSite>>;
  beforeAll(async () => {
    [browser, site] = await Promise.all([chromium.launch({ executablePath: CHROMIUM }), hostedSite()]);
  });
  afterAll(async () => {
    site.close();
    await browser.close();
  });

  async function visit(address: string, shared?: BrowserContext): Promise<Page> {
    const context = shared ?? (await browser.newContext());
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.goto(address);
    return page;
  }

  /** TypeScript's host starts much sooner than Python's. */
  async function inTypeScript(address: string): Promise<Page> {
    const page = await visit(address);
    await page.selectOption("#starter", "typescript");
    await page.waitForSelector('[aria-label*=".ts. "]');
    return page;
  }

  test("a beginner grades Python, follows a problem, finds the walls, and goes on offline", async () => {
    const page = await visit(site.url);
    await page.click(".course li a");
    expect(await page.innerText(".prose")).toContain("What is graded");
    await enter(page, readFileSync(join(faultAt("py-runs-then-checks"), "time_tool_lesson.py"), "utf8"));
    expect(notPassed(await graded(page))).toEqual(["rejects-before-running"]);
    expect(await page.innerText("#status")).toContain("95/100");
    expect(await page.locator(".cm-lint-marker-error").count()).toBe(1);

    await pressing(page, ".replay");
    expect(await page.locator(".stages li").allInnerTexts()).toEqual([
      expect.stringMatching(/^1\. Request/),
      expect.stringMatching(/^2\. Execution.*get_time\(location=.*result = get_time/s),
      expect.stringMatching(/^3\. Result.*"ok": false/s),
    ]);

    await enter(page, `print("<b>你好</b>")\n${RIGHT_PYTHON}`);
    await pressing(page, "#run");
    expect(await page.innerText("#aside pre")).toContain("<b>你好</b>");
    await pressing(page, "form button");
    expect(await page.innerText("#aside")).toMatch(/2026-09-04 0\d:00.*did what was expected/s);

    await enter(
      page,
      `def beyond():\n${pastPython(`${site.url}planted`).replace(/^/gm, "    ")}\nprint(beyond())\n${RIGHT_PYTHON}`,
    );
    await pressing(page, "#run");
    expect((await page.innerText("#aside pre")).trim()).toBe(ALL_REFUSED);
    expect(site.asked.filter((path) => path.includes("planted"))).toEqual([]);

    await enter(page, RIGHT_PYTHON);
    await page.evaluate("navigator.serviceWorker.ready");
    await page.context().setOffline(true);
    await page.reload();
    await page.waitForSelector(".cm-content");
    expect(notPassed(await graded(page))).toEqual([]);
    await page.click("#top a");
    expect(await page.innerText(".course h2")).toContain("1/6");
  });

  test("work outlasts a reload, a second tab, a crash and an opened file, and is downloaded under its name", async () => {
    const page = await inTypeScript(`${site.url}#time-tool`);
    await enter(page, "// first");
    const second = await visit(`${site.url}#time-tool`, page.context());
    await second.focus(".cm-content");
    await second.keyboard.press("End");
    await second.keyboard.type(" and second");
    await expect.poll(() => typed(page)).toBe("// first and second");
    const crashed = second.waitForEvent("crash");
    void (await second.context().newCDPSession(second)).send("Page.crash").catch(() => {});
    await crashed;
    const third = await visit(`${site.url}#time-tool`, page.context());
    expect(await typed(third)).toBe("// first and second");

    const cells = [
      { cell_type: "markdown", source: ["# 作业"] },
      {
        cell_type: "code",
        source: edited(RIGHT_TYPESCRIPT, "simulated: true };\n}", "simulated: false };\n}"),
        outputs: [{}],
      },
    ];
    const notebook = JSON.stringify({ cells, metadata: { kernelspec: { language: "typescript" } } });
    await third.setInputFiles("[type=file]", {
      name: "第4章 (1).ipynb",
      mimeType: "text/plain",
      buffer: Buffer.from(notebook),
    });
    await third.waitForSelector('[aria-label^="time_tool_lesson.ipynb"]');
    expect(notPassed(await graded(third))).toEqual(["success-shanghai", "success-utc", "valid-requests"]);
    await third.click("text=Go to the line");
    expect(await third.innerText(".cm-activeLine")).toContain("simulated: false");
    const [download] = await Promise.all([third.waitForEvent("download"), third.click("#download")]);
    const handedIn = join(folderWith(), download.suggestedFilename());
    await download.saveAs(handedIn);
    expect([handedIn, (await toolgrade(["grade", handedIn])).stdout]).toEqual([
      expect.stringMatching(/time_tool_lesson\.ipynb$/),
      expect.stringContaining("79/100"),
    ]);

    await third.setInputFiles("[type=file]", {
      name: "gbk.ts",
      mimeType: "text/plain",
      buffer: Buffer.from([0xc9, 0xcf]),
    });
    expect(await third.innerText("[role=alert]")).toMatch(/UTF-8.*gbk\.ts/);
    await third.selectOption("#earlier", "0");
    await expect.poll(() => typed(third)).toBe("// first and second");
  });

  test("an endless loop or a memory hog ends in a report, and typing goes on", async () => {
    const page = await inTypeScript(`${site.url}#time-tool`);
    // The hog stops by itself at 600 MB.
    const deeds = ["for (;;);", "for (const kept = []; ; ) if (kept.length < 75) kept.push(new Array(1e6).fill(0.5));"];
    for (const deed of deeds) {
      await enter(page, edited(RIGHT_TYPESCRIPT, "  let request", `  if (raw === "[]") ${deed}\n  let request`));
      const grading = graded(page);
      await page.waitForSelector('[data-check="reject-wrong-type"][data-status=pass]');
      await page.keyboard.type("// typed meanwhile");
      expect([await page.getAttribute("#grade", "aria-disabled"), await typed(page)]).toEqual([
        "true",
        expect.stringContaining("meanwhile"),
      ]);
      expect(notPassed(await grading)).toEqual(["malformed-requests"]);
    }
  });

  test("the other lessons are graded, or said to need a computer", async () => {
    const page = await inTypeScript(`${site.url}#tool-loop`);
    const files = {
      "tool-loop": "tool_loop",
      "order-tools": "order_tools",
      toolset: "toolset_lesson",
      "mcp-server": "time_server",
    };
    for (const [lesson, entry] of Object.entries(files)) {
      await page.goto(`${site.url}#${lesson}`);
      await page.waitForSelector(`[aria-label^="${entry}.ts"]`);
      await enter(page, solution(lesson, `typescript/${entry}.ts`));
      expect(notPassed(await graded(page)), lesson).toEqual([]);
    }
    await page.goto(`${site.url}#readonly-sql`);
    await page.waitForSelector('[aria-label^="sales_tool.ts"]');
    const statuses = await graded(page);
    expect(new Set(Object.values(statuses)), await page.innerText(".results")).toEqual(new Set(["skipped"]));
    expect(await page.innerText(".results")).toMatch(/needs a computer.*npm run grade -- --lesson readonly-sql/s);
  });

  test("a course's site has its weights and its own lesson, nothing hidden, and keeps work when it is renewed", async () => {
    const check = { id: "lost-city", points: 7, title: "Secret", why: "Secret", fixtures: ["Zerzura"] };
    const course = (points: number) =>
      JSON.stringify({
        lang: "zh-TW",
        assignments: [
          { lesson: "weather" },
          { lesson: "time-tool", weights: { "success-utc": points }, hiddenChecks: "secret.json" },
        ],
      });
    const tools = JSON.stringify({
      name: "get_weather",
      parameters: { type: "object", properties: { city: { type: "string" } } },
    });
    const cwd = folderWith({ "tools.json": tools, "secret.json": JSON.stringify({ checks: [check] }) });
    await toolgrade(["new", "weather", "--from", "tools.json"], { cwd });
    const own = (points: number) =>
      folderWith({
        "secret.json": readFileSync(join(cwd, "secret.json")),
        "toolgrade.json": course(points).replace('"weather"', JSON.stringify(join(cwd, "weather"))),
      });
    const hosted = await hostedSite(own(21));
    onTestFinished(hosted.close);
    const [image = ""] = readdirSync(hosted.folder).filter((name) => name.startsWith("course-"));
    const files = Object.entries<string>(JSON.parse(readFileSync(join(hosted.folder, image), "utf8")));
    const all = [
      readFileSync(join(hosted.folder, "index.html"), "utf8"),
      ...files.flatMap(([path, content]) => [path, atob(content)]),
    ];
    expect(all.filter((each) => /Zerzura|lost-city|^\/.*(solutions|faults)\/|HOURS_AHEAD = \{"/.test(each))).toEqual(
      [],
    );

    const page = await inTypeScript(`${hosted.url}#weather`);
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await graded(page)).toMatchObject({ "example-requests": "fail" });
    expect(await page.evaluate("[document.documentElement.lang, document.documentElement.scrollWidth]")).toEqual([
      "zh-TW",
      320,
    ]);
    await page.goto(`${hosted.url}#time-tool`);
    await page.waitForSelector('[aria-label^="time_tool_lesson.ts"]');
    await enter(page, RIGHT_TYPESCRIPT);
    await page.evaluate("navigator.serviceWorker.ready");
    await hosted.write(own(30));
    await page.reload();
    await page.waitForSelector(".cm-content");
    await graded(page);
    expect(await page.innerText("#status")).toContain("122/122");
  });
});

test("a folder with other files is left alone", async () => {
  const folder = folderWith({ "index.html": "mine" });
  expect(await toolgrade(["site", folder])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("holds other files"),
  });
  expect(readdirSync(folder)).toEqual(["index.html"]);
});
