export interface TimeLimits {
  /** For one top-level statement. */
  readonly loadSeconds: number;
  /** For one call. */
  readonly callSeconds: number;
}

export function limitsOf(lessons: Partial<TimeLimits> | undefined): TimeLimits {
  return { loadSeconds: 5, callSeconds: 2, ...lessons };
}

/** For all the checks of one program. */
export function programSeconds({ loadSeconds, callSeconds }: TimeLimits): number {
  return Math.max(90, 6 * loadSeconds, 6 * callSeconds);
}

/** How long to wait for one submission. A right program never hangs, so only its first hang is paid for in full. */
export class Patience {
  readonly loadSeconds: number;
  callSeconds: number;
  readonly #afterAHang: number;
  readonly #deadline: number;

  constructor(limits: TimeLimits, scale: number, latest = Infinity) {
    this.loadSeconds = limits.loadSeconds * scale;
    this.callSeconds = limits.callSeconds * scale;
    this.#afterAHang = this.callSeconds / 6;
    this.#deadline = Math.min(latest, performance.now() + 1000 * scale * programSeconds(limits));
  }

  /** A program can be slow on every call and time out on none. */
  get isSpent(): boolean {
    return performance.now() > this.#deadline;
  }

  noteHang(): void {
    this.callSeconds = this.#afterAHang;
  }
}
