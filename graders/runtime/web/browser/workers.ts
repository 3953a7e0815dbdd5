// A page's supply of hosts' workers.
import type { Language } from "../../languages.ts";
import { Frame } from "./frame.ts";
import { type Booted, type Snapshot, SUPPLIES } from "./supplies.ts";

type Id = Language["id"];

export interface Started {
  readonly port: MessagePort;
  end(): void;
}

const BOOT_MS = 120_000;

export class Workers {
  snapshot: Snapshot | undefined;
  readonly #fetchFile: (name: string) => Promise<Blob>;
  readonly #supplies = new Map<Id, Promise<Record<string, Blob>>>();
  readonly #spares = new Map<Id, Promise<Started>>();
  #frame = new Frame();
  #count = 0;

  constructor(fetchFile: (name: string) => Promise<Blob>) {
    this.#fetchFile = fetchFile;
  }

  /** Has a worker ready for the next `take`. */
  prepare(language: Id): Promise<Started> {
    const spare = this.#spares.get(language) ?? this.#start(language);
    this.#spares.set(language, spare);
    spare.catch(() => this.#spares.get(language) === spare && this.#spares.delete(language));
    return spare;
  }

  async take(language: Id): Promise<Started> {
    await this.revive();
    const spare = this.prepare(language);
    this.#spares.delete(language);
    return spare;
  }

  /** Replaces the frame if it has died. */
  async revive(): Promise<void> {
    const frame = this.#frame;
    if (this.#count === 0 || (await frame.isAlive()) || frame !== this.#frame) return;
    frame.remove();
    this.#spares.clear();
    this.#frame = new Frame();
  }

  #suppliesOf(language: Id): Promise<Record<string, Blob>> {
    const fetched = async ([key, name]: [string, string]) => [key, await this.#fetchFile(name)];
    const supplies =
      this.#supplies.get(language) ??
      Promise.all(Object.entries(SUPPLIES[language]).map(fetched)).then(Object.fromEntries);
    this.#supplies.set(language, supplies);
    supplies.catch(() => this.#supplies.delete(language));
    return supplies;
  }

  async #start(language: Id): Promise<Started> {
    const supplies = { ...(await this.#suppliesOf(language)), snapshot: this.snapshot };
    const [frame, id] = [this.#frame, ++this.#count];
    const end = (): void => void frame.post({ op: "end", id });
    const { port1: port, port2 } = new MessageChannel();
    await frame.post({ op: "start", id, supplies }, port2);
    const booted = await new Promise<Booted>((resolve) => {
      port.onmessage = ({ data }) => resolve(data);
      setTimeout(resolve, BOOT_MS, { failure: "the browser's worker did not start" });
    });
    port.onmessage = null;
    if ("failure" in booted) {
      end();
      throw new Error(booted.failure);
    }
    this.snapshot = booted.snapshot ?? this.snapshot;
    return { port, end };
  }
}
