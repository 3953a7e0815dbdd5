import type { Text } from "../base/text.ts";
import type { Check, Grading, Rubric } from "../kit/check.ts";
import { unmetPrerequisite } from "../kit/prerequisites.ts";
import type { Subject } from "../kit/subject.ts";
import { asText } from "../kit/words.ts";
import { type Lesson, titleOf } from "../lesson/lesson.ts";
import type { Lack } from "../runtime/hosted/runtime.ts";
import { type Answer, endsItsLoad, type LoadOptions, type Round, type Runner } from "../runtime/program.ts";
import { linesWith } from "../runtime/submission/lines.ts";
import type { Need } from "../schemas/manifest.generated.ts";
import { needsComputer } from "./needs-computer.ts";

export interface GradingOptions {
  readonly lesson: Lesson;
  readonly rubric: Rubric;
  readonly seed: number;
  /** False saves most of what a failure costs, where nobody will read its counterexample. */
  readonly shrinks?: boolean;
}

interface OnARuntime {
  lackFor?(need: Need): Lack | undefined;
}

export function createGrading(
  { load, tryRounds, sources = [], run = (check, grading) => grading.once(check), ...subject }: Subject,
  { lesson, rubric, seed, shrinks = true, lackFor }: GradingOptions & OnARuntime,
): Grading {
  const observed = new Map<unknown, Promise<unknown>>();
  const overDefaults = (options?: LoadOptions): LoadOptions => ({ ...rubric.defaults, ...options });
  const notes: Text[] = [];
  const checks = new Map(
    // A visible check may still ask what a hidden one saw.
    [...lesson.checks, ...(lesson.withheld?.checks ?? [])].map((spec) => {
      const lack = spec.needs?.map((need) => lackFor?.(need)).find(Boolean);
      const check: Check = async (each) => {
        if (lack) return needsComputer(lack, lesson.manifest.id);
        const noted = notes.length;
        const verdict = (await unmetPrerequisite(spec, each)) ?? (await (rubric.checks[spec.id] as Check)(each));
        // Every student sees the notes.
        if (each.isHidden(spec.id)) notes.length = noted;
        return verdict;
      };
      return [spec.id, { spec, check }];
    }),
  );
  const grading: Grading = {
    ...subject,
    seed,
    shrinks,
    definedNames: definedNames(sources.map(({ code }) => code).join("\n")),
    linesWith: (pattern) => linesWith(sources, pattern),
    tools: lesson.tools,
    slowTools: Object.keys(lesson.manifest.limits?.toolSeconds ?? {}),
    load: (options) => load(overDefaults(options)),
    tryRounds: async (rounds) =>
      tryRounds?.(rounds.map((round) => ({ ...round, options: overDefaults(round.options) }))),
    runRounds: async (rounds) => (await grading.tryRounds(rounds)) ?? oneByOne(rounds, grading.load),
    once<T>(observe: (grading: Grading) => Promise<T>): Promise<T> {
      if (!observed.has(observe)) observed.set(observe, (async () => observe(grading))());
      return observed.get(observe) as Promise<T>;
    },
    verdictOf(id) {
      const { check, spec } = checks.get(id) ?? {};
      if (!check) throw new Error(`there is no check "${id}"`);
      return run(check, grading, spec?.needs !== undefined);
    },
    notes,
    note(remark) {
      const given = asText(remark);
      if (!notes.some(({ en }) => en === given.en)) notes.push(given);
    },
    isHidden: (id) => !lesson.checks.some((check) => check.id === id && !check.hidden) && checks.has(id),
    titleOf: (id) => titleOf(lesson, id),
  };
  return grading;
}

const DEFINITION = /(?:\b(?:def|function|class|const|let|var)[ \t]+|^(?=\w+ *=))([\p{L}_$][\p{L}\p{N}_$]{0,99})/gmu;
const MOST_DEFINED_NAMES = 300;

/** They are only asked for as tools, so a word that is no name after all does no harm. */
function definedNames(source: string): string[] {
  const names = new Set(Array.from(source.matchAll(DEFINITION), ([, name = ""]) => name));
  return [...names].slice(0, MOST_DEFINED_NAMES);
}

async function oneByOne(rounds: readonly Round[], load: Runner["load"]): Promise<Answer[][]> {
  const all: Answer[][] = [];
  for (const { options, name, calls } of rounds) {
    const answers = await (await load(options)).callEach(name, calls);
    all.push(answers);
    if (answers.some(endsItsLoad)) break;
  }
  return all;
}
