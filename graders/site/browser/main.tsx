// The site's script, which the build bundles.
import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import { langOfLocale } from "../../base/lang.ts";
import type { Lang } from "../../base/text.ts";
import type { SiteData } from "../course-data.ts";
import { CoursePage } from "./course-page.tsx";
import { GraderLine } from "./grader-line.ts";
import { keep, read, useKept } from "./kept.ts";
import { LessonPage } from "./lesson-page.tsx";
import { wordsIn } from "./words.ts";

const LANGUAGES: Record<Lang, string> = { en: "English", "zh-CN": "简体中文", "zh-TW": "繁體中文" };

const data: SiteData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const grader = new GraderLine(data);

function Site({ address }: { readonly address: string }): JSX.Element {
  useKept();
  const lang = read("lang") ?? data.lang ?? langOfLocale({ LANG: navigator.language });
  const words = wordsIn(lang);
  const lesson = data.lessons.find(({ id }) => address === `#${id}`);
  useEffect(() => {
    document.documentElement.lang = lang;
    document.title = lesson?.title[lang] ?? "toolgrade";
  });
  return (
    <div class={lesson && "lesson-page"}>
      <header id="top" class="row">
        <a href="#course">toolgrade</a>
        <div class="grow">{lesson && <h1>{lesson.title[lang]}</h1>}</div>
        <select
          aria-label={words.language}
          value={lang}
          onChange={(event) => keep("lang", "", event.currentTarget.value as Lang)}
        >
          {Object.entries(LANGUAGES).map(([each, name]) => (
            <option key={each} value={each} lang={each}>
              {name}
            </option>
          ))}
        </select>
      </header>
      {lesson ? (
        <LessonPage key={lesson.id} {...{ lesson, grader, words }} />
      ) : (
        <CoursePage lessons={data.lessons} words={words} />
      )}
    </div>
  );
}

const shown = data.lessons.find(({ id }) => location.hash === `#${id}`) ?? data.lessons[0];
// The copy for offline use comes afterwards, so that it takes nothing from the first grade.
void grader
  .prepare(shown?.id ?? "", read("starter") === "typescript" ? "javascript" : "python")
  .then(() => navigator.serviceWorker?.register("offline.js"))
  .catch(() => {});

// Last, so that Python is fetched meanwhile.
const draw = (): void => render(<Site address={location.hash} />, document.getElementById("site") as HTMLElement);
addEventListener("hashchange", draw);
draw();
