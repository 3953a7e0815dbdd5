// Requests that bear on a score are the same in every run, so those of a built-in lesson are drawn once, by the build.
import type { Kind, MalformedRequest, RequestSpace, ValidRequest } from "./types.ts";

export const FIXED_SEED = 1;

type Lists = Pick<RequestSpace, "malformed" | "valid">;

interface Written {
  readonly kinds: readonly Kind[];
  readonly malformed: readonly (Omit<MalformedRequest, "kind" | "shrinks"> & { readonly kind: number })[];
  readonly valid: readonly Omit<ValidRequest, "shrinks">[];
}

/** Each list of requests, under the JSON of what it is drawn from. */
export type Prepared = Record<string, Written>;

const known: Prepared = {};
let onAsked: ((key: string, drawing: Lists) => void) | undefined;

export function takePrepared(prepared: Prepared): void {
  Object.assign(known, prepared);
}

/** All that `work` asks for under the fixed seed. */
export async function prepareFor(work: () => Promise<void>): Promise<Prepared> {
  const prepared: Prepared = {};
  onAsked = (key, drawing) => {
    prepared[key] ??= written(drawing);
  };
  await work().finally(() => {
    onAsked = undefined;
  });
  return prepared;
}

/** The same lists as `drawing`, which is asked only where they are not prepared, or a request must be shrunk. */
export function preferringPrepared(key: string, drawing: Lists): Lists {
  let lists: { malformed: MalformedRequest[]; valid: ValidRequest[] } | undefined;
  const listsUnder = (seed: number): typeof lists => {
    if (seed !== FIXED_SEED) return undefined;
    onAsked?.(key, drawing);
    lists ??= known[key] && read(known[key], drawing);
    return lists;
  };
  return {
    malformed: (seed) => listsUnder(seed)?.malformed ?? drawing.malformed(seed),
    valid: (seed) => listsUnder(seed)?.valid ?? drawing.valid(seed),
  };
}

function written(drawing: Lists): Written {
  const malformed = drawing.malformed(FIXED_SEED);
  const kinds = [...new Set(malformed.map(({ kind }) => kind))];
  return {
    kinds,
    malformed: malformed.map(({ raw, kind, gate, fixed }) => ({ raw, kind: kinds.indexOf(kind), gate, fixed })),
    valid: drawing.valid(FIXED_SEED),
  };
}

function read({ kinds, malformed, valid }: Written, drawing: Lists) {
  return {
    malformed: malformed.map(
      ({ raw, kind, gate, fixed }, index): MalformedRequest => ({
        raw,
        kind: kinds[kind] as Kind,
        gate,
        fixed,
        shrinks: () => drawing.malformed(FIXED_SEED)[index]?.shrinks() ?? [],
      }),
    ),
    valid: valid.map(
      (request, index): ValidRequest => ({
        ...request,
        shrinks: () => drawing.valid(FIXED_SEED)[index]?.shrinks() ?? [],
      }),
    ),
  };
}
