import type { JSX } from "preact";
import { type Lang, text } from "../../../base/text.ts";
import { codeSection } from "../code/code-view.ts";
import type { PageData } from "../page-data.ts";
import { isModified } from "./dom.ts";
import { Panel } from "./panel.tsx";
import type { Student } from "./student-table.ts";

interface Props {
  readonly lang: Lang;
  readonly data: PageData;
  readonly student: Student | undefined;
  /** The students to step through. */
  readonly among: readonly Student[];
  readonly onStep: (student: Student) => void;
  readonly onClose: () => void;
}

const WORDS = {
  feedback: text("Feedback", "反馈", "回饋"),
  ownPage: text("Page to hand back", "发给学生的页面", "發給學生的頁面"),
  previous: text("Previous", "上一位", "上一位"),
  next: text("Next", "下一位", "下一位"),
  close: text("Close", "关闭", "關閉"),
};

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** One student's feedback, just as their own page has it. */
export function Feedback({ lang, data, student, among, onStep, onClose }: Props): JSX.Element {
  const neighbour = (by: number): Student | undefined => student && among[among.indexOf(student) + by];
  const step = (by: number): void => {
    const other = neighbour(by);
    if (other) onStep(other);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = STEPS[event.key];
    if (by && !isModified(event) && !event.shiftKey) step(by);
  };
  const parts = (student && data.feedback[student.position]) ?? [];
  const work = student && data.work?.[student.position];
  const code = work ? codeSection(work.listings, work.remarks, lang).markup : "";
  return (
    <Panel label={WORDS.feedback[lang]} showing={student?.key} onClose={onClose} onKeyDown={onKeyDown}>
      <nav>
        <button type="button" id="previous" aria-disabled={!neighbour(-1)} onClick={() => step(-1)}>
          {WORDS.previous[lang]}
        </button>
        <button type="button" id="next" aria-disabled={!neighbour(1)} onClick={() => step(1)}>
          {WORDS.next[lang]}
        </button>
        <a id="own-page" href={student?.key} target="_blank" rel="noopener" hidden={!work}>
          {WORDS.ownPage[lang]}
        </a>
        <button type="button" id="close" autofocus onClick={onClose}>
          {WORDS.close[lang]}
        </button>
      </nav>
      <div
        class="feedback"
        dangerouslySetInnerHTML={{ __html: parts.map((part) => data.parts[part]).join("") + code }}
      />
    </Panel>
  );
}
