import { types } from "node:util";
import type { SourceLocation } from "../../../../schemas/report.generated.ts";
import { Unwind } from "../activity.ts";

const MAX_TEXTS = 10_000;
const MAX_FIELDS = 50;

/** What the seams of one module call. Each gives back the value that it is shown. */
export interface ModuleTrace {
  made<T>(line: number, value: T): T;
  built<T extends object>(line: number, fields: readonly [key: string | null, line: number][], value: T): T;
  assigned<T>(line: number, owner: unknown, key: string, value: T): T;
  returns<T>(line: number, value: T): T;
  /** Until the function that it gives is called, no `return` counts: a `finally` only tidies up. */
  pause(): () => void;
  caught(error: unknown): void;
  catching(handler: unknown): unknown;
  unreachable(line: number): void;
}

/** Finding a line's text is left until a place is asked for. */
type Place = () => SourceLocation;

export interface Traced {
  readonly at?: SourceLocation;
  readonly fieldsAt?: Record<string, SourceLocation>;
  readonly caught?: { readonly error: unknown };
  readonly unreachable?: SourceLocation;
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Without running any of the student's code. */
const dataIn = (owner: object, key: string): unknown =>
  types.isProxy(owner) ? undefined : Object.getOwnPropertyDescriptor(owner, key)?.value;

/** Where the values of one call were made. An object or a text comes from the first line that showed it. */
export class Trace {
  #objects = new WeakMap<object, Place>();
  #fields = new WeakMap<object, Map<string, Place>>();
  readonly #texts = new Map<string, Place>();
  #last: { value: unknown; place: Place } | undefined;
  #caught: Traced["caught"];
  #unreachable: Place | undefined;

  begin(): void {
    this.#objects = new WeakMap();
    this.#fields = new WeakMap();
    this.#texts.clear();
    this.#last = this.#caught = this.#unreachable = undefined;
  }

  /** A driver's result is its own, so it is put down to what the student's code returned last. */
  of(given: unknown): Traced {
    const value = isObject(given) && !this.#originOf(given) && this.#last ? this.#last.value : given;
    const at = (this.#originOf(value) ?? this.#last?.place)?.();
    const owner = Object(value);
    const keys = isObject(value) && !types.isProxy(value) && !Array.isArray(value) ? Object.keys(value) : [];
    const fields = keys.slice(0, MAX_FIELDS).flatMap((key) => {
      const place = (this.#originOf(dataIn(owner, key)) ?? this.#fields.get(owner)?.get(key))?.();
      const isElsewhere = place && (place.line !== at?.line || place.file !== at.file);
      return isElsewhere ? [[key.slice(0, 200), place] as const] : [];
    });
    const fieldsAt = fields.length > 0 ? Object.fromEntries(fields) : undefined;
    return { at, fieldsAt, caught: this.#caught, unreachable: this.#unreachable?.() };
  }

  forModule(locate: (line: number) => SourceLocation): ModuleTrace {
    const made = <T>(line: number, value: T): T => {
      if (this.#originOf(value)) return value;
      if (isObject(value)) this.#objects.set(value, () => locate(line));
      if (typeof value === "string" && this.#texts.size < MAX_TEXTS) this.#texts.set(value, () => locate(line));
      return value;
    };
    const assigned = <T>(line: number, owner: unknown, key: string, value: T): T => {
      if (isObject(owner))
        this.#fields.set(
          owner,
          (this.#fields.get(owner) ?? new Map()).set(key, () => locate(line)),
        );
      return made(line, value);
    };
    const caught = (error: unknown): void => {
      if (types.isProxy(error) || !(error instanceof Unwind)) this.#caught = { error };
    };
    return {
      made,
      assigned,
      caught,
      built: (line, fields, value) => {
        for (const [key, fieldLine] of fields) if (key !== null) assigned(fieldLine, value, key, dataIn(value, key));
        return made(line, value);
      },
      returns: (line, value) => {
        if (types.isPromise(value)) return value;
        const passedOn = this.#last && Object.is(this.#last.value, value) ? this.#last.place : undefined;
        this.#last = { value, place: this.#originOf(made(line, value)) ?? passedOn ?? (() => locate(line)) };
        return value;
      },
      pause: () => {
        const last = this.#last;
        return () => {
          this.#last = last;
        };
      },
      catching: (handler) => {
        if (typeof handler !== "function") return handler;
        return (...args: unknown[]) => {
          caught(args[0]);
          return handler(...args);
        };
      },
      unreachable: (line) => {
        this.#unreachable ??= () => locate(line);
      },
    };
  }

  #originOf(value: unknown): Place | undefined {
    if (isObject(value)) return this.#objects.get(value);
    return typeof value === "string" ? this.#texts.get(value) : undefined;
  }
}
