// Runs a program against its lesson's scripted model, to be watched and not judged.
import { GraderError } from "../base/errors.ts";
import { withKeysMasked } from "../base/keys.ts";
import { type Text, text } from "../base/text.ts";
import { withRootCause, worldNotes } from "../grade/causes.ts";
import { type GradeOptions, withCountedSession } from "../grade/grade.ts";
import { keysOf } from "../grade/notes.ts";
import { missingImports } from "../grade/packages.ts";
import { blocked, type Rehearsal } from "../kit/check.ts";
import { describeEnding, describeOutcome } from "../kit/describe.ts";
import type { Scene } from "../report/scene.ts";
import { isLost } from "../runtime/program.ts";
import { scriptLine } from "./command-line.ts";

const RETURNED = text("returned", "返回值", "傳回值");
const PRINTED = text("printed", "打印", "印出");
const STOPPED = text("stopped", "中止", "中止");

const noRequest = (chat: string): Text =>
  text(
    `Your file sent the model no request. Call run_conversation at its end, or type a question into \`${chat}\`.`,
    `你的文件没有向模型发出任何请求。请在文件末尾调用 run_conversation，或在 \`${chat}\` 里输入问题。`,
    `你的檔案沒有向模型送出任何請求。請在檔案結尾呼叫 run_conversation，或在 \`${chat}\` 裡輸入問題。`,
  );
const noKeyboard = (chat: string): Text =>
  text(
    `Your file can't read the keyboard here. To type questions, use \`${chat}\`.`,
    `在这里，你的文件读不到键盘输入。想输入问题，请用 \`${chat}\`。`,
    `在這裡，你的檔案讀不到鍵盤輸入。想輸入問題，請用 \`${chat}\`。`,
  );

/** Without `questions`, the file is run as a script. `questions` gets one to suggest. */
export async function rehearse(
  path: string,
  options: GradeOptions,
  show: (scene: Scene) => void,
  questions?: (example: string) => AsyncIterable<string>,
): Promise<void> {
  const { rubric, lang, lesson } = options;
  const begin = rubric.rehearse?.bind(rubric);
  if (!begin) throw noModel(lesson.manifest.id);
  await withCountedSession(path, options, async (session) => {
    const play = (turns: Rehearsal["transcript"], failed: boolean, notes: readonly (Text | undefined)[]): void => {
      const scene = {
        turns: turns.map((turn) => ({ ...turn, speaker: turn.speaker[lang] })),
        notes: notes.flatMap((note) => note?.[lang] ?? []),
        failed,
      };
      show(withKeysMasked(scene, keysOf(session.entry)));
    };
    if (session.kind === "unrunnable") {
      missingImports(session, [blocked(session.finding)], options);
      const { problem, hint } = withRootCause(session.finding, session, rubric);
      return play([], true, [problem, hint]);
    }
    const start = (): Promise<Rehearsal> => session.watch(() => begin(session.grading, { script: !questions }));
    let rehearsal = await start();
    if (!questions) {
      const { ending, printed, incidents = [] } = rehearsal.loaded;
      const lines = printed === "" ? [] : printed.replace(/\r?\n$/, "").split(/\r?\n/);
      const failed = ending.kind !== "finished" && ending.kind !== "exited";
      const wantsInput = ending.kind === "threw" && ending.error.kind === "input";
      const turns = [
        ...rehearsal.transcript,
        ...lines.map((line) => ({ speaker: PRINTED, text: line })),
        ...(ending.kind === "finished" ? [] : [{ speaker: STOPPED, text: describeEnding(ending)[lang] }]),
      ];
      const advice = wantsInput ? noKeyboard : rehearsal.transcript.length === 0 && !failed ? noRequest : undefined;
      return play(turns, failed, [advice?.(scriptLine("chat")), ...(failed ? worldNotes(incidents, []) : [])]);
    }
    for await (const question of questions(rehearsal.example)) {
      const { answer, transcript } = await rehearsal.ask(question);
      const { outcome, incidents = [] } = answer;
      const failed = outcome.kind !== "returned";
      const ending = { speaker: failed ? STOPPED : RETURNED, text: describeOutcome(outcome)[lang] };
      play([...transcript, ending], failed, failed ? worldNotes(incidents, []) : []);
      if (isLost(answer)) rehearsal = await start();
    }
  });
}

function noModel(lesson: string): GraderError {
  const command = scriptLine("try");
  return new GraderError(
    text(
      `The lesson ${lesson} has no scripted model. To follow one request through your program, use \`${command}\`.`,
      `课程 ${lesson} 没有按脚本应答的模型。想跟踪一个请求在程序里的经过，请用 \`${command}\`。`,
      `課程 ${lesson} 沒有依腳本回應的模型。想追蹤一個請求在程式裡的經過，請用 \`${command}\`。`,
    ),
  );
}
