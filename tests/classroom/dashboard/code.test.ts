import { expect, test } from "vitest";
import { highlightedLines } from "../../../graders/classroom/dashboard/code/highlight.ts";
import { listingsOf } from "../../../graders/classroom/dashboard/code/student-code.ts";
import { studentPage } from "../../../graders/classroom/dashboard/index.ts";
import type { Row, WorkFile } from "../../../graders/classroom/types.ts";
import { classOf, failure, reportWith, row } from "../gradebook/sample-class.ts";

const pageWith = (student: Row, ...files: WorkFile[]): string =>
  studentPage(student, classOf([], { filesOf: () => files }));
const wrongAt = (file: string, line: number) => reportWith({ safe: { ...failure("eval"), location: { file, line } } });

test("a mistake and a comment stand under their lines, whatever the line endings", () => {
  const report = { ...wrongAt("main.py", 2), entry: "main.py", otherEntries: ["old.py"] };
  const comments = [{ text: "Good <name>.", by: "Dr Wu", at: { file: "main.py", line: 3 } }];
  const page = pageWith(
    row("s1", { report, comments }),
    { path: "main.py", text: "first\r\nsecond\rthird\n" },
    { path: "old.py", text: "older" },
    { path: "photo.png" },
  );
  expect(page).toContain('second</code></div><p class="remark fail"><b>Problem 1</b> Problem of eval.</p>');
  expect(page).toContain('third</code></div><p class="remark accent"><b>Dr Wu</b> Good &lt;name&gt;.</p>');
  expect(page).toMatch(
    /open><summary><code>main\.py.*?Graded.*" ><summary><code>old\.py.*?Did not count.*photo\.png.*Not text/,
  );
});

test("a notebook is its cells, counted as the report counts them", () => {
  const cells = [
    { cell_type: "markdown", source: "# <b>Title</b> if" },
    { cell_type: "code", source: ["import os\n", "wrong"] },
  ];
  const page = pageWith(row("s1", { report: wrongAt("a.ipynb[2]", 2) }), {
    path: "a.ipynb",
    text: JSON.stringify({ cells }),
  });
  expect(page).toMatch(/Cell 1.*<code># &lt;b&gt;Title&lt;\/b&gt; if<\/code>.*Cell 2.*"keyword">import</);
  expect(page).toContain('wrong</code></div><p class="remark fail">');
  expect(pageWith(row("s1"), { path: "a.ipynb", text: "{ damaged" })).toContain("<code>{ damaged</code>");
});

test.each(["python", "typescript", undefined] as const)("colours for %s lose and hide nothing", (language) => {
  const plain = (text: string) =>
    highlightedLines({ place: "", language, text }).map(({ markup }) => markup.replace(/<\/?span[^>]*>/g, ""));
  expect(plain('x = """a\n\n\t</code>\u202e`')).toEqual([
    "x = &quot;&quot;&quot;a",
    "",
    "\t&lt;/code&gt;&lt;U+202E&gt;`",
  ]);
  expect(plain("[".repeat(20_000))).toEqual(["[".repeat(20_000)]);
});

test("a file that would swell the page is only named, and those after it are still shown", () => {
  const files = [
    { path: "empty-lines.txt", text: "\n".repeat(50_000) },
    { path: "main.py", text: "x" },
  ];
  expect(listingsOf(row("s1"), { filesOf: () => files }).map(({ blocks }) => blocks?.length)).toEqual([undefined, 1]);
});
