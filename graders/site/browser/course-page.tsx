import type { JSX } from "preact";
import { bar } from "../../report/html-page.ts";
import type { SiteLesson } from "../course-data.ts";
import { read } from "./kept.ts";
import { Markup } from "./markup.tsx";
import type { Words } from "./words.ts";

export function CoursePage({ lessons, words }: { lessons: readonly SiteLesson[]; words: Words }): JSX.Element {
  const passed = lessons.filter(({ id }) => read("score", id)?.passed).length;
  return (
    <main class="course">
      <p class="way">{words.way}</p>
      <h1>{words.motto}</h1>
      <p class="soft">{words.welcome}</p>
      <h2>{`${words.lessonsDone}: ${passed}/${lessons.length}`}</h2>
      <ol>
        {lessons.map((lesson, index) => (
          <li key={lesson.id}>
            <Card {...{ lesson, words }} number={index + 1} />
          </li>
        ))}
      </ol>
    </main>
  );
}

function Card({ lesson, number, words }: { lesson: SiteLesson; number: number; words: Words }): JSX.Element {
  const { id, title, due } = lesson;
  const last = read("score", id);
  const tone = last?.passed ? "pass" : last ? "accent" : "skipped";
  const state = !last ? words.notStarted : last.passed ? words.passed : last.partial ? words.partly : words.underWay;
  const deadline = due && new Date(due).toLocaleString(words.lang, { dateStyle: "medium", timeStyle: "short" });
  return (
    <a class="card" href={`#${id}`}>
      <div class="row">
        <span class={`tag ${tone}`}>{state}</span>
        {last && last.maxScore > 0 && <span class="soft">{`${last.score}/${last.maxScore}`}</span>}
      </div>
      <div>
        <h3>{`${number}. ${title[words.lang]}`}</h3>
        {deadline && <p class="soft">{`${words.due} ${deadline}`}</p>}
      </div>
      <Markup of={bar([tone, last ? last.score / (last.maxScore || 1) : 0])} />
    </a>
  );
}
