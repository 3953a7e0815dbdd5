import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { visible } from "../../base/visible.ts";
import type { HistoryLine, Ruling } from "../api.ts";
import { COMMANDS, type Command, type Desk, keyName } from "./commands.ts";
import { CommentField } from "./comment-field.tsx";
import { Dialog } from "./dialog.tsx";
import { lineAt } from "./lines.ts";
import type { FormName, Store } from "./store.ts";
import { applyTo, WORDS } from "./words.ts";

/** What no student wrote, and a chosen folder may be full of. */
const NOT_WORK = /\/(\.git|node_modules|\.?venv|__pycache__)\//;

/** The selected student's decision that a form would replace. */
function current<Kind extends Ruling["kind"]>(
  { state }: Store,
  kind: Kind,
  fits: (ruling: Extract<Ruling, { kind: Kind }>) => boolean = (ruling) => !("about" in ruling),
): (Extract<Ruling, { kind: Kind }> & Pick<HistoryLine, "reason">) | undefined {
  const standing = (state.student?.history ?? []).filter((line) => line.state === "stands");
  return standing
    .map(({ ruling, reason }) => ({ ...ruling, reason }))
    .filter((each): each is Extract<Ruling, { kind: Kind }> & { reason: string } => each.kind === kind)
    .find(fits);
}

const reasonField = (
  <label>
    <span>{WORDS.optionalReason}</span>
    <input name="reason" autocomplete="off" />
  </label>
);

function LineComment({ store, edits }: Desk): JSX.Element {
  const { file = "", line = 1 } = store.state.cursor ?? {};
  const earlier = current(store, "line-comment", (each) => each.file === file && each.line === line);
  return (
    <Dialog
      store={store}
      title={`${visible(file)}:${line}`}
      onSave={(field) => edits.decide([{ kind: "line-comment", file, line, text: field("text") }])}
    >
      <code>{lineAt(store.state.cursor)?.textContent?.trim().slice(0, 300)}</code>
      <CommentField store={store} label={WORDS.comment} initial={earlier?.text} />
    </Dialog>
  );
}

function WholeComment({ store, edits }: Desk): JSX.Element {
  return (
    <Dialog
      store={store}
      title={WORDS.commentOnWhole}
      onSave={(field) => edits.decide([{ kind: "comment", text: field("text") }])}
    >
      <CommentField store={store} label={WORDS.comment} initial={current(store, "comment")?.text} />
    </Dialog>
  );
}

function Adjust({ store, edits }: Desk): JSX.Element {
  const earlier = current(store, "adjust");
  return (
    <Dialog
      store={store}
      title={WORDS.adjust}
      onSave={(field) => edits.decide([{ kind: "adjust", points: Number(field("points")) }], field("text"))}
    >
      <label>
        <span>{WORDS.pointsToAdd}</span>
        <input name="points" type="number" step="any" required defaultValue={earlier?.points} />
      </label>
      <CommentField store={store} label={WORDS.reason} initial={earlier?.reason} />
    </Dialog>
  );
}

function Score({ store, edits }: Desk): JSX.Element {
  const max = store.state.view?.maxScore;
  return (
    <Dialog
      store={store}
      title={WORDS.setScore}
      onSave={(field) => edits.decide([{ kind: "score", score: Number(field("score")) }], field("text"))}
    >
      <label>
        <span>{`${WORDS.finalScore} (0–${max})`}</span>
        <input name="score" type="number" min={0} max={max} step="any" required defaultValue={store.line?.score} />
      </label>
      <CommentField store={store} label={WORDS.reason} initial={current(store, "score")?.reason} />
    </Dialog>
  );
}

function Everyone({ store, edits }: Desk): JSX.Element {
  const { view, selected = "", filter } = store.state;
  const made = view?.mistakes.filter(({ students }) => students.includes(selected)) ?? [];
  const [chosen, choose] = useState(filter);
  const { id: about, students = [] } = made.find(({ id }) => id === chosen) ?? made[0] ?? {};
  const save = (text: string, points: string): Promise<void> =>
    points === ""
      ? edits.decide([{ kind: "comment", text, about }], "", students)
      : edits.decide([{ kind: "adjust", points: Number(points), about }], text, students);
  return (
    <Dialog
      store={store}
      title={WORDS.sameMistakeTitle}
      saveLabel={applyTo(students.length)}
      onSave={(field) => save(field("text"), field("points"))}
    >
      <select aria-label={WORDS.mistakes} value={about} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {made.map((mistake) => (
          <option key={mistake.id} value={mistake.id}>{`(${mistake.students.length}) ${mistake.title}`}</option>
        ))}
      </select>
      <CommentField store={store} label={WORDS.comment} />
      <label>
        <span>{WORDS.optionalPoints}</span>
        <input name="points" type="number" step="any" />
      </label>
    </Dialog>
  );
}

function Extension({ store, edits }: Desk): JSX.Element {
  const due = store.state.student?.due;
  return (
    <Dialog
      store={store}
      title={WORDS.extension}
      onSave={(field) => edits.decide([{ kind: "due", due: field("due") }], field("reason"))}
    >
      <label>
        <span>{`${WORDS.ownDeadline} (${due?.zone})`}</span>
        <input name="due" type="datetime-local" required defaultValue={due?.local} />
      </label>
      {reasonField}
    </Dialog>
  );
}

function OtherFile({ store, edits }: Desk): JSX.Element {
  const sources = store.state.student?.sources ?? [];
  return (
    <Dialog
      store={store}
      title={WORDS.otherFile}
      saveLabel={WORDS.regrade}
      onSave={(field) => edits.decide([{ kind: "entry", file: sources[Number(field("file"))] ?? "" }], field("reason"))}
    >
      <label>
        <span>{WORDS.fileToGrade}</span>
        <select name="file">
          {sources.map((file, index) => (
            <option key={file} value={index}>
              {visible(file)}
            </option>
          ))}
        </select>
      </label>
      {reasonField}
    </Dialog>
  );
}

function Replacement({ store, edits }: Desk): JSX.Element {
  const filesIn = (data: FormData): File[] =>
    data.getAll("files").filter((each): each is File => each instanceof File && each.name !== "");
  const isWork = ({ webkitRelativePath }: File): boolean => !NOT_WORK.test(webkitRelativePath);
  return (
    <Dialog
      store={store}
      title={WORDS.replacement}
      saveLabel={WORDS.regrade}
      onSave={(field, data) => edits.replace(filesIn(data).filter(isWork), field("reason"))}
    >
      <label>
        <span>{WORDS.replacementFiles}</span>
        <input name="files" type="file" multiple />
      </label>
      <label>
        <span>{WORDS.replacementFolder}</span>
        <input name="files" type="file" ref={(input) => input?.setAttribute("webkitdirectory", "")} />
      </label>
      {reasonField}
    </Dialog>
  );
}

function Help({ store }: Desk): JSX.Element {
  return (
    <Dialog store={store} title={WORDS.keys}>
      <dl class="keys">
        {Object.values<Command>(COMMANDS).map((command) => (
          <Fragment key={command.key}>
            <dt>
              <kbd>{keyName(command)}</kbd>
            </dt>
            <dd>{command.label}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}

export const FORMS: Readonly<Record<FormName, (desk: Desk) => JSX.Element>> = {
  line: LineComment,
  whole: WholeComment,
  adjust: Adjust,
  score: Score,
  everyone: Everyone,
  due: Extension,
  entry: OtherFile,
  replace: Replacement,
  help: Help,
};
