import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.ts";
import type { SiteLesson } from "../course-data.ts";
import { Editor, type Mark } from "./editor.tsx";
import type { Task } from "./grader/messages.ts";
import { hasUnsaved, keep } from "./kept.ts";
import type { Words } from "./words.ts";
import { openFile, Workspace } from "./workspace.ts";

export interface Place {
  readonly name: string;
  readonly line: number;
  readonly takesFocus: boolean;
}

interface Props {
  readonly lesson: SiteLesson;
  readonly starter: string;
  readonly workspace: Workspace;
  readonly words: Words;
  readonly marks: readonly (Mark & { readonly name: string })[];
  readonly place: Place | undefined;
  readonly isBusy: boolean;
  carryOut(task: Task): void;
}

const STARTERS: Readonly<Record<string, string>> = { python: "Python", typescript: "TypeScript" };
const FOR_INSTALLING = /^(package\.json|requirements\.txt)$/;

export function WorkPane({ lesson, starter, workspace, words, marks, place, isBusy, carryOut }: Props): JSX.Element {
  const { main, files, earlier } = workspace.work;
  const [chosen, choose] = useState(main);
  const [trouble, setTrouble] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const name = Object.hasOwn(files, chosen) ? chosen : main;
  const ownMarks = useMemo(() => marks.filter((mark) => mark.name === name), [marks, name]);

  useLayoutEffect(() => place && choose(place.name), [place]);

  async function open(given: FileList | null | undefined): Promise<void> {
    try {
      const opened = await Promise.all([...(given ?? [])].map(openFile));
      const isPython = opened.find((each) => each.isPython !== undefined)?.isPython ?? workspace.isPython;
      const fitting =
        Object.keys(lesson.starters).find((each) => new Workspace(lesson, each).isPython === isPython) ?? starter;
      new Workspace(lesson, fitting).takeIn(opened);
      keep("starter", "", fitting);
      setTrouble("");
    } catch (error) {
      setTrouble(`${words.notOpened} ${messageOf(error)}`);
    }
  }

  useLayoutEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Before the editor, which would paste the file's text, and the browser, which would leave the page.
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") void open(event.dataTransfer.files);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });

  function download(): void {
    const file = workspace.toHandIn();
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  }

  function goBack(select: HTMLSelectElement): void {
    const version = earlier[Number(select.value)];
    if (version) workspace.takeIn([version]);
    else workspace.startOver();
    select.value = "";
  }

  return (
    <section class="work" aria-label={words.code}>
      <div class="row">
        <button
          type="button"
          id="grade"
          class="primary"
          aria-disabled={isBusy}
          aria-keyshortcuts="Control+Enter"
          onClick={() => carryOut({ op: "grade" })}
        >
          {words.grade}
          <kbd>Ctrl+Enter</kbd>
        </button>
        <button
          type="button"
          id="run"
          aria-disabled={isBusy}
          aria-keyshortcuts="Control+Shift+Enter"
          onClick={() => carryOut({ op: "run" })}
        >
          {words.run}
        </button>
        <span class="grow" />
        <select
          id="starter"
          aria-label={words.starter}
          value={starter}
          onChange={(event) => keep("starter", "", event.currentTarget.value)}
        >
          {Object.keys(lesson.starters).map((each) => (
            <option key={each} value={each}>
              {STARTERS[each] ?? each}
            </option>
          ))}
        </select>
      </div>
      <div class="row files">
        {Object.keys(files)
          .filter((each) => !FOR_INSTALLING.test(each))
          .map((each) => (
            <button key={each} type="button" aria-pressed={each === name} onClick={() => choose(each)}>
              {each}
            </button>
          ))}
        <span class="grow" />
        <button type="button" onClick={() => picker.current?.click()}>
          {words.open}
        </button>
        <button type="button" id="download" onClick={download}>
          {words.download}
        </button>
        <select id="earlier" aria-label={words.goBack} onChange={(event) => goBack(event.currentTarget)}>
          <option value="" selected disabled>
            {words.goBack}
          </option>
          {earlier.map((version, index) => (
            <option key={version.at} value={index}>
              {`${new Date(version.at).toLocaleString(words.lang)} ${version.name}`}
            </option>
          ))}
          <option value="starter">{words.theStarter}</option>
        </select>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={async ({ currentTarget: input }) => {
            await open(input.files);
            input.value = "";
          }}
        />
      </div>
      {workspace.needsPackages && <p class="notice blocked">{words.needsPackages}</p>}
      {[trouble, hasUnsaved() && words.notSaved].map(
        (alert) =>
          alert && (
            <p key={alert} class="notice fail" role="alert">
              {alert}
            </p>
          ),
      )}
      <Editor
        key={name}
        text={files[name] ?? ""}
        isPython={workspace.isPython}
        label={`${name}. ${words.editor}`}
        marks={ownMarks}
        goTo={place?.name === name ? place : undefined}
        onChange={(text) => workspace.write(name, text)}
      />
    </section>
  );
}
