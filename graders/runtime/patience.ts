export interface TimeLimits {
  /** For one top-level statement. */
  readonly loadSeconds: number;
  /** For one call. */
  readonly callSeconds: number;
  /** For one call of each of these tools. */
  readonly toolSeconds?: Readonly<Record<string, number>>;
}

export function limitsOf(lessons: Partial<TimeLimits> | undefined): TimeLimits {
  return { loadSeconds: 5, callSeconds: 2, ...lessons };
}

/** For all the checks of one program. */
export function programSeconds({ loadSeconds, callSeconds, toolSeconds = {} }: TimeLimits): number {
  const forSlowTools = Object.values(toolSeconds).reduce((sum, seconds) => sum + 6 * seconds, 0);
  return Math.max(90, 6 * loadSeconds, 6 * callSeconds) + forSlowTools;
}

/** How long to wait for one submission. A right program never hangs, so only its first hang is paid for in full. */
export class Patience {
  readonly loadSeconds: number;
  callSeconds: number;
  readonly #toolSeconds: readonly (readonly [name: string, seconds: number])[];
  readonly #afterAHang: number;
  readonly #deadline: number;

  constructor(limits: TimeLimits, scale: number, latest = Infinity) {
    this.loadSeconds = limits.loadSeconds * scale;
    this.callSeconds = limits.callSeconds * scale;
    this.#toolSeconds = Object.entries(limits.toolSeconds ?? {}).map(([name, seconds]) => [name, seconds * scale]);
    this.#afterAHang = this.callSeconds / 6;
    this.#deadline = Math.min(latest, performance.now() + 1000 * scale * programSeconds(limits));
  }

  /** A program can be slow on every call and time out on none. */
  get isSpent(): boolean {
    return performance.now() > this.#deadline;
  }

  /** For a call, or each of a batch: the longest limit of the tools that it names. */
  secondsFor(request: unknown): number {
    if (this.#toolSeconds.length === 0) return this.callSeconds;
    const written = JSON.stringify(request);
    const own = this.#toolSeconds.filter(([name]) => written.includes(name));
    return Math.max(this.callSeconds, ...own.map(([, seconds]) => seconds));
  }

  noteHang(): void {
    this.callSeconds = this.#afterAHang;
  }
}
