import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { LANGS } from "../../../graders/base/text.ts";
import { dashboard, studentPage, termDashboard } from "../../../graders/classroom/dashboard/index.ts";
import type { Row } from "../../../graders/classroom/types.ts";
import { classOf, failure, reportWith, row, saved, ungraded } from "../gradebook/sample-class.ts";
import { TERM } from "./sample-term.ts";

const executablePath = ["/usr/bin/chromium", "/usr/bin/chromium-browser"].find(existsSync);

const rows = [
  row("s1", { name: "José Ruiz", report: reportWith(), aliases: ["jr@example.edu"] }),
  row("s10", { name: "张三", report: reportWith({ rejects: failure("crash") }), late: true }),
  row("s2", { name: "Bo", report: reportWith({ answers: failure("stale"), rejects: failure("crash") }) }),
  ungraded("s3", "needs-person", "It is a .rar file."),
  ungraded("s4", "not-handed-in"),
];

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Any error, policy violation or request for a second file fails the test. */
  async function open(content: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(saved(content, "index.html")).href;
    const trouble: string[] = [];
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return page;
  }
  const listed = (page: Page): Promise<string[]> =>
    page.locator("#students tbody tr:not([hidden]) th").allTextContents();

  test("the overview names mistakes, who needs a person, strays and a missing sandbox", async () => {
    const page = await open(dashboard(classOf(rows, { sandboxed: false, strays: ["notes.txt"] })));
    expect(await page.innerText(".mistake")).toMatch(/2 students.*67%.*Problem of crash.*Request\s+\[\].*张三\s+Bo/s);
    expect(await page.locator(".rates b").allInnerTexts()).toEqual(["67%", "33%", "100%"]);
    expect(await page.locator("#people li").allInnerTexts()).toEqual(["s3 Not graded It is a .rar file."]);
    expect(await page.innerText("#strays")).toContain("notes.txt");
    expect(await page.innerText("#warning")).toContain("without the sandbox");
    expect(dashboard(classOf(rows))).not.toContain("without the sandbox");
  });

  test("the table is searched, narrowed and sorted", async () => {
    const page = await open(dashboard(classOf(rows)));
    for (const [query, ids] of Object.entries({
      "ruiz JOSE": ["s1"],
      "jr@": ["s1"],
      张: ["s10"],
      rar: ["s3"],
      zz: [],
    })) {
      await page.fill("#search", query);
      expect(await listed(page)).toEqual(ids);
    }
    expect(await page.isVisible("#none")).toBe(true);
    await page.locator(".rates button").nth(1).click();
    expect(await listed(page)).toEqual(["s10", "s2"]);
    await page.getByRole("button", { name: "70–79: 1 student" }).click();
    expect(await listed(page)).toEqual(["s10"]);
    await page.selectOption("#filter", "");
    const sorted = async (name: string): Promise<string> => {
      await page.getByRole("columnheader", { name }).getByRole("button").click();
      return (await listed(page)).join();
    };
    expect(await sorted("Score")).toBe("s2,s10,s1,s3,s4");
    expect(await sorted("Score")).toBe("s1,s10,s2,s3,s4");
    expect(await sorted("Student")).toBe("s1,s2,s3,s4,s10");
  });

  test("feedback is reached and left by keyboard", async () => {
    const page = await open(dashboard(classOf(rows)));
    await page.keyboard.type("/s1");
    // Past the menu and the six headings.
    for (const key of [...Array(8).fill("Tab"), "Enter"]) await page.keyboard.press(key);
    expect(await page.innerText("dialog h1")).toBe("José Ruiz");
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    expect(await page.innerText("dialog")).toMatch(/张三.*70\/100.*Hint for crash/s);
    expect(await page.getAttribute("#own-page", "href")).toBe("students/s10.html");
    await page.keyboard.press("Escape");
    expect(await page.isVisible("dialog")).toBe(false);
    expect(await page.innerText(":focus")).toBe("s1");
  });

  test("a name is found however it is spaced or punctuated, and a number only as it is typed", async () => {
    const numbered = Array.from({ length: 40 }, (_, n) =>
      row(`2026${String(n).padStart(2, "0")}`, { name: `Student ${String(n).padStart(2, "0")}` }),
    );
    const page = await open(
      dashboard(classOf([...numbered, row("a", { name: "O’Neil" }), row("b", { name: "王 小明" })])),
    );
    const found = { "O'Neil": "a", oneil: "a", 王小明: "b", "小明 王": "b", "Student 02": "202602" };
    for (const [query, id] of Object.entries(found)) {
      await page.fill("#search", query);
      expect(await listed(page), query).toEqual([id]);
    }
  });

  test("Back and a reload keep the search and the sort", async () => {
    const page = await open(dashboard(classOf(rows)));
    await page.fill("#search", "s1");
    await page.getByRole("columnheader", { name: "Score" }).getByRole("button").click();
    await page.click("#students tbody a:visible");
    await page.reload();
    expect(await page.innerText("dialog h1")).toBe("张三");
    await page.goBack();
    await page.locator("dialog").waitFor({ state: "hidden" });
    await page.reload();
    expect([await page.inputValue("#search"), await listed(page)]).toEqual(["s1", ["s10", "s1"]]);
  });

  test("only a click that begins and ends outside the feedback closes it", async () => {
    const page = await open(dashboard(classOf(rows)));
    await page.locator("#students tbody a").first().dblclick();
    await page.hover("dialog h1");
    await page.mouse.down();
    await page.mouse.move(10, 300);
    await page.mouse.up();
    expect(await page.isVisible("dialog")).toBe(true);
    await page.mouse.click(10, 400);
    expect(await page.isVisible("dialog")).toBe(false);
  });

  test("open feedback is printed alone, whole and once", async () => {
    const results = classOf([...rows, ...Array.from({ length: 200 }, (_, n) => row(`other${n}`))]);
    const page = await open(dashboard(results));
    await page.click("#students tbody a[href*=s2]");
    await page.emulateMedia({ media: "print" });
    const own = await open(studentPage(rows[2] as Row, results));
    expect(await page.innerText("body")).toBe(await own.innerText("body"));
    const sheets = async (each: Page) => (await each.pdf()).toString("latin1").match(/\/Type \/Page\b/g)?.length;
    expect(await sheets(page)).toBe(await sheets(own));
  });

  test("two spaces show as two, and are marked", async () => {
    const counterexample = { request: "x", expected: "It is 12:00", actual: "It is  12:00" };
    const student = row("s1", { report: reportWith({ safe: { ...failure("space"), counterexample } }) });
    const page = await open(studentPage(student, classOf([])));
    expect(await page.innerText(".explanation")).toContain("It is  12:00");
    expect(await page.locator("mark").allInnerTexts()).toContain("<SPACE>");
  });

  test("without a roster, nobody is said to be missing; on a phone, the histogram's labels stand apart", async () => {
    const page = await open(dashboard(classOf(rows.slice(0, 3))), { viewport: { width: 320, height: 640 } });
    expect(await page.innerText(".figures")).toMatch(/Not handed in\s+–\s*needs --roster/);
    expect(dashboard(classOf(rows.slice(0, 3), { hasRoster: true }))).toContain("Not handed in</dt><dd><b>0</b>");
    const boxes = await Promise.all(
      (await page.locator(".histogram small:visible").all()).map((each) => each.boundingBox()),
    );
    const gaps = boxes
      .slice(1)
      .map((box, index) => (box?.x ?? 0) - (boxes[index]?.x ?? 0) - (boxes[index]?.width ?? 0));
    expect(gaps.length).toBeGreaterThan(3);
    expect(Math.min(...gaps)).toBeGreaterThan(4);
  });

  test("the term is sorted and narrowed, and leads to each week's feedback", async () => {
    const page = await open(termDashboard(TERM), { viewport: { width: 320, height: 640 } });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
    expect(await page.locator("#behind li a").allInnerTexts()).toEqual(["<gone>", "<falls>"]);
    await page.getByRole("columnheader", { name: "Total" }).getByRole("button").click();
    expect(await listed(page)).toEqual(["gone", "repeats", "falls", "steady", "waits"]);
    await page.getByRole("button", { name: "1 made it again" }).click();
    expect(await listed(page)).toEqual(["repeats"]);
    await page.click("#behind li a");
    expect(await page.innerText("dialog")).toMatch(/<gone>.*100 Week one.*Missing Week two/s);
    expect(await page.getAttribute("dialog h3 a", "href")).toBe("one/students/gone.html");
  });

  test("students' text stays text everywhere", async () => {
    const markup = `"'></script><!--<script><img src=x><em>$&`;
    const counterexample = { request: markup, expected: markup, actual: markup, toolCalls: [markup] };
    const check = { ...failure(markup), counterexample, location: { file: markup, line: 1, code: markup } };
    const report = { ...reportWith({ rejects: check }), notes: [markup] };
    const student = row(markup, { name: `${markup}\u202E`, note: markup, aliases: [markup], report });
    const filesOf = () => [markup, `${markup}.ts`].map((path) => ({ path, text: markup }));
    const results = classOf([student, ungraded(`2${markup}`, "needs-person", markup)], { strays: [markup], filesOf });
    const overview = await open(dashboard(results));
    await overview.click("#students tbody a");
    for (const page of [overview, await open(studentPage(student, results))]) {
      expect(await page.innerText(".feedback h1")).toBe(`${markup}<U+202E>`);
      expect(await page.innerText(".feedback code")).toBe(markup);
      expect(await page.locator(".line").allTextContents()).toEqual([markup, markup]);
      expect(await page.locator("img, em").count()).toBe(0);
    }
  });

  test.each(LANGS)("nothing is wider than a phone in %s", async (lang) => {
    const long = "x".repeat(300);
    const student = row(long, { name: long, note: long, report: reportWith({ rejects: failure(long, long) }, lang) });
    const results = classOf([...rows, student], { lang, strays: [long] });
    for (const content of [dashboard(results), studentPage(student, results)]) {
      const page = await open(content, { viewport: { width: 320, height: 640 } });
      expect(await page.evaluate("[document.documentElement.lang, document.documentElement.scrollWidth]")).toEqual([
        lang,
        320,
      ]);
    }
  });

  test.each(["light", "dark"] as const)("every colour of text is legible in %s", async (colorScheme) => {
    const page = await open(dashboard(classOf([])), { colorScheme });
    const luminance = async (name: string): Promise<number> => {
      const hex: string = await page.evaluate(`getComputedStyle(document.body).getPropertyValue("--${name}")`);
      const channels = hex.slice(1).match(hex.length === 4 ? /./g : /../g) ?? [];
      const linear = channels.map((each) => ((Number.parseInt(each.padEnd(2, each), 16) / 255 + 0.055) / 1.055) ** 2.4);
      return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => sum + weight * (linear[index] ?? 0), 0.05);
    };
    expect((await luminance("page")) > 0.5).toBe(colorScheme === "light");
    for (const ink of ["ink", "soft", "accent", "pass", "fail", "blocked", "keyword", "string", "constant", "name"]) {
      for (const ground of ["page", "card", "inset"]) {
        const pair = [await luminance(ink), await luminance(ground)];
        expect(Math.max(...pair) / Math.min(...pair), `${ink} on ${ground}`).toBeGreaterThan(4.5);
      }
    }
  });

  test("2,000 students are all there, at under 1 kB each", async () => {
    const many = Array.from({ length: 2000 }, (_, n) =>
      row(`s${n}`, { report: reportWith({ rejects: failure(`m${n % 20}`) }) }),
    );
    const content = dashboard(classOf(many));
    expect(content.length).toBeLessThan(2_000_000);
    const page = await open(content);
    await page.getByRole("button", { name: "Show all 100" }).first().click();
    expect(await listed(page)).toHaveLength(100);
    await page.fill("#search", "s1980");
    await page.click("#students tbody tr:not([hidden]) td:nth-child(3)");
    expect(await page.innerText("dialog h1")).toBe("s1980");
  });
});
