import type { StudentError } from "../../../hosted/protocol.ts";
import type { PassedOver } from "../../../observations.ts";
import { kernelGlobals } from "./globals.ts";
import type { Outline, Unit } from "./script.ts";

const MAX_PASSED_OVER = 50;

export interface KernelOptions {
  /** Puts an error on a line of the notebook. */
  describe(error: unknown, line: number | undefined): StudentError;
  onNeeded(error: StudentError): void;
}

/** One load of a notebook: its names, and what each statement that was passed over has left undone. */
export class Kernel {
  readonly passedOver: PassedOver[] = [];
  /** What the script runs `with`. */
  readonly scope: object = Object.create(null);
  readonly #values = new Map<string, unknown>(Object.entries(kernelGlobals()));
  /** For a name that a passed-over statement was to define or change, the first error of the chain. */
  readonly #spoilt = new Map<string, StudentError>();
  readonly #outline: Outline;
  readonly #options: KernelOptions;
  #running: { unit: Unit; needed?: StudentError } | undefined;
  #giveUp: ((error: Error) => void) | undefined;

  constructor(outline: Outline, options: KernelOptions) {
    this.#outline = outline;
    this.#options = options;
    for (const name of new Set([...this.#values.keys(), ...outline.units.flatMap(({ defines }) => defines)])) {
      Object.defineProperty(this.scope, name, {
        get: () => this.#read(name),
        set: (value) => {
          this.#values.set(name, value);
          this.#spoilt.delete(name);
        },
      });
    }
  }

  /** A name's value for the host, which is no use of it. */
  peek(name: string): unknown {
    return this.#values.has(name) ? this.#values.get(name) : Reflect.get(globalThis, name);
  }

  /** Why those names that `isWanted` are not as the notebook meant them. */
  causesFor(isWanted: (name: string) => boolean): StudentError[] {
    return [...this.#spoilt].flatMap(([name, error]) => (isWanted(name) ? [error] : []));
  }

  begin(index: number): void {
    this.end();
    const unit = this.#outline.units[index] as Unit;
    this.#running = { unit };
    if (unit.mistake) throw unit.mistake;
  }

  /** What a statement made from a spoilt name is spoilt too. */
  end(): void {
    const { unit, needed } = this.#running ?? {};
    if (unit && needed) this.#spoil(unit, needed);
    this.#running = this.#giveUp = undefined;
  }

  failed(thrown: unknown): void {
    const { unit, needed } = this.#running ?? {};
    const error = this.#options.describe(thrown, unit?.line);
    this.#note({ what: unit?.mistake ? "cell" : "statement", error });
    if (unit) this.#spoil(unit, needed ?? error);
  }

  /** Work that a statement began and did not wait for has failed. */
  failedAside(thrown: unknown): void {
    this.#note({ what: "statement", error: this.#options.describe(thrown, undefined) });
  }

  wait(value: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#giveUp = reject;
      Promise.resolve(value).then(resolve, reject);
    });
  }

  /** Ends a top-level `await` that nothing is left to settle. False where there is none. */
  giveUp(): boolean {
    const reject = this.#giveUp;
    this.#giveUp = undefined;
    if (reject) setImmediate(reject, neverEnded());
    return reject !== undefined;
  }

  #note(passedOver: PassedOver): void {
    if (this.passedOver.length < MAX_PASSED_OVER) this.passedOver.push(passedOver);
  }

  #spoil({ defines, changes }: Unit, error: StudentError): void {
    for (const name of [...defines, ...changes]) this.#spoilt.set(name, error);
  }

  #read(name: string): unknown {
    const cause = this.#spoilt.get(name);
    if (cause && this.#running) this.#running.needed ??= cause;
    else if (cause) this.#options.onNeeded(cause);
    if (this.#values.has(name) || name in globalThis || this.#outline.probed.has(name)) return this.peek(name);
    throw new ReferenceError(`${name} is not defined`);
  }
}

export const neverEnded = (): Error =>
  Object.assign(new Error("the statement did not come to an end"), { name: "TimeoutError" });
