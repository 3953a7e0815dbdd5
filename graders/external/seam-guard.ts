// For checks whose manifest doesn't list their `needs`: finds out by seeing them reach for a seam.
import { type Check, type Grading, skipped, type Verdict } from "../kit/check.ts";
import type { NameState } from "../runtime/observations.ts";
import type { Answer, Program, Runner } from "../runtime/program.ts";
import { NoSeam, type Seam } from "./no-seam.ts";

interface Attempt {
  /** Noted apart from being thrown, since a check may catch it. */
  lack?: NoSeam;
  /** The verdicts of other checks that it asked for. */
  readonly consulted: Verdict[];
  /** Its author has said what it needs, so it reads plain values. */
  readonly isDeclared?: boolean;
}

export class SeamGuard {
  readonly #verdicts = new Map<Check, Promise<Verdict>>();
  /** The innermost last. */
  readonly #attempts: Attempt[] = [];

  /** Runs a lesson's code. If that reaches for a seam, whatever it made of it gives way to `NoSeam`. */
  async watch<T>(work: () => Promise<T>, attempt: Attempt = { consulted: [] }): Promise<T> {
    this.#attempts.push(attempt);
    const [result] = await Promise.allSettled([(async () => work())()]);
    this.#attempts.splice(this.#attempts.indexOf(attempt), 1);
    if (attempt.lack) throw attempt.lack;
    if (result.status === "rejected") throw result.reason;
    return result.value;
  }

  readonly run = async (check: Check, grading: Grading, isDeclared: boolean): Promise<Verdict> => {
    const asker = this.#attempts.at(-1);
    const pending = this.#verdicts.get(check) ?? this.#judge(check, grading, isDeclared);
    this.#verdicts.set(check, pending);
    const verdict = await pending;
    asker?.consulted.push(verdict);
    return verdict;
  };

  async #judge(check: Check, grading: Grading, isDeclared: boolean): Promise<Verdict> {
    const consulted: Verdict[] = [];
    try {
      const verdict = await this.watch(() => check(grading), { consulted, isDeclared });
      // Nothing that the student mends would unblock a check that waits only for skipped ones.
      const waitsInVain = verdict?.status === "blocked" && !consulted.some(({ status }) => /fail|blocked/.test(status));
      return (waitsInVain && consulted.find(({ status }) => status === "skipped")) || verdict;
    } catch (error) {
      if (error instanceof NoSeam) return skipped({ mistake: "no-seam", problem: error.text });
      throw error;
    }
  }

  /** Only the first of the lesson's names can be seen from outside. */
  names([main = "", ...others]: readonly string[]): Record<string, NameState> {
    const names: Record<string, NameState> = { [main]: { state: "found" } };
    for (const name of others) this.#unseen(names, name, "inside", { state: "absent" });
    return names;
  }

  async load(runner: Runner, options: Parameters<Runner["load"]>[0]): Promise<Program> {
    const program = await this.#noting(runner.load(options));
    return {
      loaded: program.loaded,
      call: async (...args) => this.#guarded(await this.#noting(program.call(...args))),
      callEach: async (...args) => (await this.#noting(program.callEach(...args))).map((each) => this.#guarded(each)),
      driveEach: (...args) => this.#noting(program.driveEach(...args)),
      drive: (...args) => this.#noting(program.drive(...args)),
    };
  }

  /** To a check, an empty list of tool calls would prove that no tool ran. */
  #guarded({ outcome }: Answer): Answer {
    const answer = { outcome };
    this.#unseen(answer, "toolCalls", "tool", []);
    this.#unseen(answer, "backgroundCalls", "tool", []);
    this.#unseen(answer, "marked", "marker", false);
    return answer as Answer;
  }

  /** A property that a lesson's code can't read. The report, which is written afterwards, finds `nothing` there. */
  #unseen(object: object, key: string, seam: Seam, nothing: unknown): void {
    const get = (): unknown =>
      (this.#attempts.at(-1)?.isDeclared ?? this.#attempts.length === 0) ? nothing : this.#note(new NoSeam(seam));
    Object.defineProperty(object, key, { get, enumerable: true });
  }

  #noting<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => this.#note(error));
  }

  #note(error: unknown): never {
    const attempt = this.#attempts.at(-1);
    if (attempt && error instanceof NoSeam) attempt.lack ??= error;
    throw error;
  }
}
