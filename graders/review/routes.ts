// Every page is made from the results in memory. No address is ever taken for a file's path.
import { rm } from "node:fs/promises";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { GraderError, messageOf } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { joinSentences, type Lang, type Text, text } from "../base/text.ts";
import { dashboard, studentFileName, studentPage, termDashboard } from "../classroom/dashboard/index.ts";
import type { Desk } from "../classroom/desk/desk.ts";
import type { ClassResults, Row } from "../classroom/types.ts";
import type { Refusal, Saved } from "./api.ts";
import { classView, versionOf } from "./class-view.ts";
import { deskPage } from "./page.ts";
import { EDIT, MOST_MEGABYTES, ONE_EDIT, ONE_STUDENT, parsed, TOO_LARGE, UPLOAD, withOffset } from "./requests.ts";
import { studentView } from "./student-view.ts";
import { keepUpload } from "./upload.ts";

interface Setting {
  readonly desk: Desk;
  readonly folder: string;
  readonly lang: Lang;
  readonly by: string;
}

export function routes({ desk, folder, lang, by }: Setting): Hono {
  const app = new Hono();
  const assignment = async (lesson: string | undefined): Promise<ClassResults> =>
    named(await desk.assignments(), ({ lesson }) => lesson, lesson);
  const rowIn = ({ rows }: ClassResults, id: string | undefined): Row => named(rows, ({ id }) => id, id ?? "");

  app.onError((error, context) => {
    const refusal: Refusal = { error: error instanceof GraderError ? error.text[lang] : messageOf(error) };
    return context.json(refusal, error instanceof GraderError ? 400 : 500);
  });
  app.use(
    bodyLimit({
      maxSize: MOST_MEGABYTES * 2 ** 20,
      onError: (context) => context.json({ error: TOO_LARGE[lang] } satisfies Refusal, 413),
    }),
  );

  app.get("/", (context) => context.html(deskPage(lang, { by })));
  app.get("/api/class", async (context) => {
    const all = await desk.assignments();
    const results = all.find(({ lesson }) => lesson === context.req.query("lesson")) ?? (await assignment(undefined));
    const version = `"${versionOf(results)}:${all.map(versionOf).join("-")}"`;
    context.header("ETag", version);
    if (context.req.header("If-None-Match") === version) return context.body(null, 304);
    return context.json(classView(results, all, (await desk.term()) !== undefined));
  });
  app.get("/api/student", async (context) => {
    const results = await assignment(context.req.query("lesson"));
    const row = rowIn(results, context.req.query("id"));
    return context.json(studentView(row, results, await desk.history(results.lesson, row.id)));
  });

  app.post("/api/decide", async (context) => {
    const { lesson, rulings, ...edit } = parsed(EDIT, await context.req.text());
    const results = await assignment(lesson);
    const dated = rulings.map((ruling) => withOffset(ruling, results));
    return context.json({ edit: await desk.decide(lesson, { ...edit, rulings: dated }) } satisfies Saved);
  });
  app.post("/api/replace", async (context) => {
    const { about, ...files } = await context.req.parseBody();
    const { lesson, ...edit } = parsed(UPLOAD, about);
    const kept = await keepUpload(folder, files);
    try {
      const rulings = [{ kind: "replacement", path: kept.path }];
      return context.json({ edit: await desk.decide(lesson, { ...edit, rulings }) } satisfies Saved);
    } catch (error) {
      const history = await Promise.all(edit.students.map((id) => desk.history(lesson, id).catch(() => [])));
      const isUsed = history.flat().some(({ ruling }) => ruling.kind === "replacement" && ruling.path === kept.path);
      if (!isUsed) await rm(kept.folder, { recursive: true });
      throw error;
    }
  });
  for (const action of ["undo", "redo"] as const)
    app.post(`/api/${action}`, async (context) => {
      const { lesson, edit } = parsed(ONE_EDIT, await context.req.text());
      await desk[action](lesson, edit);
      return context.json({ edit } satisfies Saved);
    });
  app.post("/api/regrade", async (context) => {
    const { lesson, student } = parsed(ONE_STUDENT, await context.req.text());
    await desk.regrade(lesson, student);
    return context.json({});
  });

  app.get("/pages/index.html", async (context) => {
    const term = await desk.term();
    return term ? context.html(termDashboard(term)) : context.notFound();
  });
  app.get("/pages/:lesson/index.html", async (context) =>
    context.html(dashboard(await assignment(context.req.param("lesson")))),
  );
  app.get("/pages/:lesson/students/:file", async (context) => {
    const results = await assignment(context.req.param("lesson"));
    const ids = results.rows.map(({ id }) => id);
    const row = results.rows.find(({ id }) => `${studentFileName(id, ids)}.html` === context.req.param("file"));
    return row ? context.html(studentPage(row, results)) : context.notFound();
  });
  return app;
}

/** The first, where no name is given. */
function named<T>(items: readonly T[], nameOf: (item: T) => string, name: string | undefined): T {
  const found = items.find((item) => name === undefined || nameOf(item) === name);
  if (found) return found;
  throw new GraderError(name ? joinSentences(unknown(name), suggestion(name, items.map(nameOf))) : NOTHING);
}

const unknown = (name: string): Text =>
  text(`The results have no "${name}".`, `评分结果中没有“${name}”。`, `評分結果中沒有「${name}」。`);
const NOTHING = text("There is nothing to show yet.", "还没有可显示的内容。", "還沒有可顯示的內容。");
