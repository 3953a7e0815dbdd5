// The page's side of the grader's worker, and its supply of hosts.
import { messageOf } from "../../base/errors.ts";
import type { Language } from "../../runtime/languages.ts";
import { type Started, Workers } from "../../runtime/web/browser/workers.ts";
import type { CheckResult } from "../../schemas/report.generated.ts";
import type { SiteData } from "../course-data.ts";
import type { FromGrader, Job, Outcome, ToGrader } from "./grader/messages.ts";

type OnStatus = (check: string, status: CheckResult["status"]) => void;

export class GraderLine {
  readonly #data: SiteData;
  readonly #workers = new Workers((name) => this.#fetchSupply(name));
  readonly #hosts = new Map<number, Started>();
  #worker: Worker | undefined;
  #language: Language["id"] = "python";
  #current: { readonly onStatus?: OnStatus; done(outcome: Outcome): void } | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(data: SiteData) {
    this.#data = data;
  }

  /** Settles once a grade could begin at once. */
  async prepare(lesson: string, language: Language["id"]): Promise<void> {
    this.#language = language;
    this.#post({ kind: "course", image: new URL(this.#data.image, location.href).href, lesson });
    await this.#workers.prepare(language);
  }

  /** Jobs take turns. */
  run(job: Job, onStatus?: OnStatus): Promise<Outcome> {
    const turn = this.#last.then(async () => {
      if (!this.#worker) this.prepare(job.lesson, this.#language).catch(() => {});
      const outcome = await new Promise<Outcome>((done) => {
        this.#current = { onStatus, done };
        this.#post({ kind: "job", job });
      });
      // Not sooner, or its start would slow the job down.
      this.#workers.prepare(this.#language).catch(() => {});
      return outcome;
    });
    this.#last = turn;
    return turn;
  }

  #post(message: ToGrader, ...ports: MessagePort[]): void {
    if (!this.#worker) {
      this.#worker = new Worker(`${this.#data.grader}/grader.js`);
      this.#worker.onmessage = ({ data }) => this.#take(data);
      this.#worker.onerror = ({ message = "grader.js" }) => {
        this.#worker?.terminate();
        this.#worker = undefined;
        this.#current?.done({ failure: message });
      };
    }
    this.#worker.postMessage(message, ports);
  }

  async #take(message: FromGrader): Promise<void> {
    if (message.kind === "done") this.#current?.done(message.outcome);
    else if (message.kind === "status") this.#current?.onStatus?.(message.check, message.status);
    else if (message.kind === "end-host") {
      this.#hosts.get(message.id)?.end();
      this.#hosts.delete(message.id);
    } else {
      const { id, language } = message;
      try {
        const host = await this.#workers.take(language);
        this.#hosts.set(id, host);
        this.#post({ kind: "host", id }, host.port);
      } catch (error) {
        this.#post({ kind: "host", id, failure: messageOf(error) });
      }
    }
  }

  async #fetchSupply(name: string): Promise<Blob> {
    const response = await fetch(`${this.#data.grader}/${name}`);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response.blob();
  }
}
