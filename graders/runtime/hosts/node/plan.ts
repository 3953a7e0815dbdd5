import { parseJavaScript } from "../../javascript/parse.ts";
import { functionsIn } from "../../javascript/syntax.ts";
import { sourceOf } from "./hook-name.ts";
import { declaredIn, findBinding, isUsable, type Scope } from "./scopes.ts";
import type { Plan } from "./seams.ts";
import type { Sources } from "./sources.ts";
import { bodiesOf, findToolBody } from "./tool-objects.ts";

const boundTo = new WeakMap<object, object>();
const { bind } = Function.prototype;

/** A bound function has no source of its own, so remember what it stands for. */
export function rememberBoundFunctions(): void {
  const remembering = new Proxy(bind, {
    apply(target, original, args) {
      const bound = Reflect.apply(target, original, args);
      boundTo.set(bound, boundTo.get(original) ?? original);
      return bound;
    },
  });
  Object.defineProperty(Function.prototype, "bind", { value: remembering });
}

const unbound = (value: unknown): unknown => boundTo.get(value as object) ?? value;

/** Where a function's source stands in the code that ran. */
export function findSource(
  scopes: readonly Scope[],
  value: unknown,
): { scope: Scope; start: number; end: number } | undefined {
  if (typeof value !== "function") return undefined;
  const source = sourceOf.call(unbound(value));
  const scope = scopes.find((each) => each.compiled.code.includes(source));
  const start = scope?.compiled.code.indexOf(source) ?? 0;
  return scope && { scope, start, end: start + source.length };
}

/**
 * What the first load shows about where the seams belong, where the syntax alone can't tell. For each name, `spellings`
 * are the identifiers that get its seam. A tool that is only an alias has the `site` of the function behind it; where
 * that function serves others too, or is not the student's, the name to `wrap`. A framework's tool
 * object has the `site` of its function, or else the offsets of the expression that is its `body`.
 */
export function makePlan(sources: Sources, scopes: readonly Scope[]): { plan: Plan; reload: boolean } {
  const applied = scopes.flatMap((scope) => scope.compiled.applied);
  const bindings = scopes.flatMap((scope) => declaredIn(scope));
  const plan: Plan = {};
  let reload = false;
  for (const contract of sources.names) {
    const { name, kind } = contract;
    const spellings = [...new Set(applied.flatMap(([role, spelling]) => (role === name ? [spelling] : [])))];
    plan[name] = { spellings };
    const found = findBinding(scopes, contract);
    const aliases = bindings.filter(({ value }) => found && value === found.value).map(({ spelling }) => spelling);
    if (kind === "tool" && typeof found?.value !== "function") {
      const place = placeOfBody(sources, scopes, name, found?.value, aliases);
      if (place) plan[name] = { spellings: [], ...place };
    } else if (kind === "function" || !found || !isUsable(kind, found.value)) continue;
    else if (spellings.includes(found.spelling)) plan[name] = { spellings: [found.spelling] };
    else if (kind === "instant") plan[name] = { spellings: aliases };
    else {
      const values = bindings.map(({ value }) => value);
      const site = isShared(found.value, values) ? undefined : siteOf(sources, scopes, found.value);
      plan[name] = { spellings: [], ...(site ? { site } : { wrap: aliases[0] ?? found.spelling }) };
    }
    reload ||= JSON.stringify(plan[name]) !== JSON.stringify({ spellings });
  }
  return { plan, reload };
}

function placeOfBody(
  sources: Sources,
  scopes: readonly Scope[],
  name: string,
  tool: unknown,
  aliases: readonly string[],
): Pick<Plan[string], "site" | "body"> | undefined {
  const values = scopes.flatMap((scope) => declaredIn(scope)).map(({ value }) => value);
  for (const scope of scopes) {
    const { tree, path } = scope.compiled;
    const body = findToolBody(tree, name, aliases);
    if (!body) continue;
    // A function with a name of its own may be called without the framework too.
    const [named] = body.type === "Identifier" ? declaredIn(scope, (spelling) => spelling === body.name) : [];
    const site = named && !isShared(named.value, values) && siteOf(sources, scopes, named.value);
    return site ? { site } : { body: [sources.nameOf(path), body.start, body.end] };
  }
  const bodies = isUsable("tool", tool) ? bodiesOf(tool) : [];
  const site = bodies.map((each) => siteOf(sources, scopes, each)).find(Boolean);
  return site && { site };
}

function isShared(tool: unknown, values: readonly unknown[]): boolean {
  const own = unbound(tool);
  return values
    .map(unbound)
    .some((each) => typeof each === "function" && each !== own && sourceOf.call(each) === sourceOf.call(own));
}

// The seams add no function but the getters, so a function's index is the same with them and without.
function siteOf(sources: Sources, scopes: readonly Scope[], tool: unknown): [string, number] | undefined {
  const place = findSource(scopes, tool);
  if (!place) return undefined;
  const { code, format, path } = place.scope.compiled;
  const index = functionsIn(parseJavaScript(code, format))
    .slice(place.scope.getters.length)
    .findLastIndex((node) => node.end === place.end && node.start >= place.start);
  return index < 0 ? undefined : [sources.nameOf(path), index];
}
