// Takes the grader's steps on the student's Toolset and Threads, and reports what happened.

/** @typedef {import("../../graders/runtime/hosts/node/host.ts").DriverHost} Host */
/** @typedef {any} Loose */
/** @typedef {{ closed: Set<string>, inside: Map<string, () => void>, isOver: boolean, failure?: { error: unknown } }} Run */

class Missing extends Error {}

/** Holds each slow call until its `finish` step, so that calls overlap in the order of the steps. */
class Gates {
  /** @type {Map<string, Run>} */
  #runs = new Map();
  #changed = () => {};

  /** @param {string} key */
  async hold(key) {
    const run = this.#runs.get(key);
    if (!run?.closed.has(key)) return;
    await new Promise((open) => {
      run.inside.set(key, () => open(undefined));
      this.#changed();
    });
  }

  /** @param {string[]} keys @param {() => unknown} call */
  start(keys, call) {
    /** @type {Run} */
    const run = { closed: new Set(keys), inside: new Map(), isOver: false };
    for (const key of keys) this.#runs.set(key, run);
    Promise.resolve()
      .then(call)
      .catch((error) => {
        run.failure = { error };
      })
      .then(() => {
        run.isOver = true;
        this.#changed();
      });
    return this.#isOver(run);
  }

  /** @param {string} key */
  finish(key) {
    const run = this.#runs.get(key);
    run?.closed.delete(key);
    run?.inside.get(key)?.();
    run?.inside.delete(key);
    return run && this.#isOver(run);
  }

  /**
   * Waits until the run is over or at a gate. No timer is set, so a run that gets to neither leaves the host idle.
   * @param {Run} run
   */
  async #isOver(run) {
    while (!run.isOver && run.inside.size === 0) {
      await new Promise((changed) => {
        this.#changed = () => changed(undefined);
      });
    }
    // Every promise that can go on does so before the next step.
    await new Promise(setImmediate);
    if (run.failure) throw run.failure.error;
    return run.isOver;
  }
}

/** @type {Loose} */
let z;

/** @param {Host} host */
async function loadZod(host) {
  z ??= await host.importPackage("zod").catch(() => undefined);
  if (!z?.toJSONSchema) throw new Missing("zod");
}

/** A class or a function that makes the object. @param {Loose} maker @param {unknown[]} args */
const make = (maker, ...args) => (maker.prototype ? new maker(...args) : maker(...args));

/** The objects of one case. */
class Stage {
  /** @type {{ label: string, arguments: unknown }[]} */
  entered = [];
  #made = new Map();
  #threadIds = new Map();
  #gates = new Gates();
  #host;
  #functions;

  /** @param {Host} host @param {Record<string, Loose>} functions */
  constructor(host, functions) {
    this.#host = host;
    this.#functions = functions;
  }

  /** @param {string} label */
  async #build(label) {
    const { name, description, source, body, failure, async } = this.#functions[label];
    const act = (/** @type {Loose} */ args) => {
      this.entered.push({ label, arguments: args });
      if (body.throws === "string") throw failure;
      if (body.throws === "undefined") throw undefined;
      if ("throws" in body) throw new (Reflect.get(globalThis, body.throws))(failure);
      if ("returns" in body) return body.returns;
      const key = String(args.key);
      if (body.looksUp !== "slowly") return `found ${key}`;
      return this.#gates
        .hold(key)
        .then(() => (key.endsWith("!") ? Promise.reject(new Error(failure)) : `found ${key}`));
    };
    await loadZod(this.#host);
    const parameters = new Function("z", `return ${source}`)(z);
    return { name, description, parameters, execute: async ? async (/** @type {Loose} */ args) => act(args) : act };
  }

  /** A toolset, its threads or a tool, made when it is first needed. @param {string} name @returns {Promise<Loose>} */
  async #get(name) {
    /** @type {Loose} */
    const { find } = this.#host;
    if (this.#made.has(name)) return this.#made.get(name);
    const made = Object.hasOwn(this.#functions, name)
      ? find("tool")(await this.#build(name))
      : name.startsWith("toolset")
        ? make(find("Toolset"))
        : make(find("Threads"), await this.#get("toolset"));
    this.#made.set(name, made);
    return made;
  }

  /** @param {Loose} step */
  async take(step) {
    const { op, thread } = step;
    if (op === "finish") return { over: await this.#gates.finish(step.key) };
    const owner = await this.#get(step.on);
    const camelCase = op.replace("_h", "H");
    const method = [owner?.[camelCase], owner?.[op]].find((each) => typeof each === "function");
    if (!method) throw new Missing(camelCase);
    const args = ["type", "name", "arguments", "text", "calls"].filter((key) => key in step).map((key) => step[key]);
    if (op === "add") args.push(await this.#get(step.label));
    if (["say", "run", "history"].includes(op)) args.unshift(this.#threadIds.get(thread));
    if (step.slow?.length > 0) return { over: await this.#gates.start(step.slow, () => method.apply(owner, args)) };
    const value = await method.apply(owner, args);
    if (op === "create") this.#threadIds.set(thread, value);
    // As it would be sent to a model, without what zod hides in its schemas.
    if (op === "definitions" && Array.isArray(value)) return { value: JSON.parse(JSON.stringify(value)) };
    return ["definitions", "dispatch", "history"].includes(op) ? { value } : { over: true };
  }
}

/** @type {Stage} */
let stage;

/** Before the program loads, so that the time zod takes to import is no step's. @param {Host} host */
export async function prepare(host) {
  await loadZod(host).catch(() => {});
}

/** @param {Host} host @param {Loose} step @param {Record<string, Loose> | null} functions */
export async function take(host, step, functions) {
  if (functions) stage = new Stage(host, functions);
  stage.entered = [];
  try {
    return { ...(await stage.take(step)), entered: stage.entered };
  } catch (error) {
    if (error instanceof Missing) return { missing: error.message };
    throw error;
  }
}
