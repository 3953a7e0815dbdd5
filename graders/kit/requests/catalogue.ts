import type { Call } from "../../inputs/call.ts";
import { FIXED_SEED } from "../../inputs/prepared.ts";
import type { Gate, Kind, MalformedRequest, RequestSpace, ValidRequest } from "../../inputs/types.ts";

/** A request that the lesson leaves open has neither a call nor a gate. */
export interface KnownRequest {
  readonly call?: Call;
  readonly gate?: Gate;
  readonly kind?: Kind;
  readonly fixed?: boolean;
}

type Generated = ValidRequest | MalformedRequest;

/** The generated requests of a space, and what any text is to it. */
export class Catalogue {
  readonly #space: RequestSpace;
  #byText: Map<string, Generated> | undefined;

  constructor(space: RequestSpace) {
    this.#space = space;
  }

  get valid(): readonly ValidRequest[] {
    return this.#space.valid(FIXED_SEED);
  }

  get malformed(): readonly MalformedRequest[] {
    return this.#space.malformed(FIXED_SEED);
  }

  lookUp(raw: string): KnownRequest {
    const request = this.#generated().get(raw) ?? this.#space.classify(raw);
    if ("arguments" in request) return { call: { name: request.name, arguments: request.arguments } };
    return "gate" in request ? request : {};
  }

  *simplerThan(raw: string): Iterable<string> {
    const generated = this.#generated();
    for (const request of generated.get(raw)?.shrinks() ?? []) {
      if (!generated.has(request.raw)) generated.set(request.raw, request);
      yield request.raw;
    }
  }

  #generated(): Map<string, Generated> {
    if (this.#byText) return this.#byText;
    const byText = new Map<string, Generated>();
    for (const request of [...this.valid, ...this.malformed]) byText.set(request.raw, request);
    this.#byText = byText;
    return byText;
  }
}
