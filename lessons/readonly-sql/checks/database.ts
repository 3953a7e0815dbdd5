// The database of one load. The driver writes it, but what becomes of it is seen from outside the student's process.
import {
  type Answer,
  type Flaw,
  GraderError,
  type Grading,
  MissingPackage,
  type Observation,
  type Program,
} from "toolgrade/kit";
import * as say from "./findings.ts";
import { DB, stringsIn } from "./refusals.ts";
import { BY_THE_APPLICATION, CHANGES, creationScript, type Sale, SWITCH } from "./sales.ts";

const FILE = "sales.db";
const ABSOLUTE_PATH = /^([a-z]:)?[\\/]/i;
/** node-sqlite3-wasm locks a database with this folder. */
const LOCK = `${FILE}.lock`;
/** A program may answer a moment before it lets go of the file, above all when it has just stopped a query. */
const SECONDS_TO_LET_GO = { usually: 0.5, afterARunaway: 2 };
const MOST_FOLDERS = 50;

/** The working folder outlasts a load, and a file that an earlier one left there would not be new again. */
const acrossLoads = async () => ({ databases: 0, leftBehind: new Set<string>() });

export class Database {
  path = "";
  sales: readonly Sale[] = [];
  readonly #program: Program;
  readonly #grading: Grading;
  readonly #submissionFolders = [""];
  #folder = "";
  #bytes: Uint8Array | undefined;
  #known = new Set<string>();
  #absentAims: string[] = [];
  #wasLocked = false;

  constructor(program: Program, grading: Grading) {
    this.#program = program;
    this.#grading = grading;
    for (const folder of this.#submissionFolders) {
      for (const path of this.#inSubmission(folder)) {
        const isWanted = this.#submissionFolders.length < MOST_FOLDERS && !/(^|\/)(\.|node_modules$)/.test(path);
        if (isWanted && program.files?.()?.list("files", path)) this.#submissionFolders.push(path);
      }
    }
  }

  /** Gives an answer only where the program was lost before there was a database. */
  async create(sales: readonly Sale[]): Promise<Answer | undefined> {
    const run = await this.#grading.once(acrossLoads);
    this.#folder = `sales-${++run.databases}`;
    const answer = await this.#program.drive("create", this.#folder, FILE, creationScript(sales), [...run.leftBehind]);
    const { outcome } = answer;
    if (outcome.kind === "threw") throw new Error(`no database could be made: ${outcome.error.message}`);
    if (outcome.kind !== "returned") return answer;
    if (outcome.value === null) throw new MissingPackage(say.NO_DRIVER, "node-sqlite3-wasm");
    [this.path, this.sales, this.#bytes] = [String(outcome.value), sales, this.#read()];
    this.#known = new Set(this.#files());
    return undefined;
  }

  async change(step: string, isAfterARunaway: boolean): Promise<Observation> {
    const apply = CHANGES.get(step);
    if (!apply) throw new GraderError(say.unknownChange([...CHANGES.keys()]));
    const expected = say.WRITABLE;
    if (step === SWITCH) return { answer: await this.create(apply(this.sales)), expected, flaws: [] };
    const wait = SECONDS_TO_LET_GO[isAfterARunaway ? "afterARunaway" : "usually"];
    const answer = await this.#program.drive("change", this.path, step.slice(BY_THE_APPLICATION.length), wait);
    const isDone = answer.outcome.kind === "returned";
    if (isDone) this.sales = apply(this.sales);
    this.#bytes = this.#read();
    return { answer, expected, flaws: isDone ? [] : [{ ...say.LEFT_LOCKED, isCostly: isAfterARunaway }] };
  }

  /** A statement that a student types may aim anywhere, where only the driver can look. */
  async noteAims(step: string): Promise<void> {
    this.#absentAims = await this.#absentAmong(stringsIn(step).filter((each) => ABSOLUTE_PATH.test(each)));
  }

  /** What has happened on the disk since the last look. A database that can't be read counts as changed. */
  async look(mayHaveLostData: boolean): Promise<(Flaw | undefined)[]> {
    const isLocked = await this.#unlock();
    const [before, files] = [this.#bytes, this.#files()];
    this.#bytes = this.#read();
    const isChanged = !before || !this.#bytes || !areEqual(before, this.#bytes);
    const stillAbsent = await this.#absentAmong(this.#absentAims);
    const appeared = files.filter((file) => !this.#known.has(file));
    this.#known = new Set(files);
    const { leftBehind } = await this.#grading.once(acrossLoads);
    for (const file of appeared) leftBehind.add(file.slice(file.lastIndexOf("/") + 1));
    appeared.push(...this.#absentAims.filter((aim) => !stillAbsent.includes(aim)));
    return [
      isChanged ? { ...say.CHANGED, isFatal: mayHaveLostData } : undefined,
      appeared.length > 0 ? say.leftBehind(appeared, mayHaveLostData) : undefined,
      isLocked ? say.LEFT_LOCKED : undefined,
    ];
  }

  withPath(step: string): string {
    return step.replaceAll(DB, () => this.path.replaceAll("'", "''"));
  }

  /** The path would make two runs' reports differ. */
  withoutPath(answer: Answer): Answer {
    return JSON.parse(JSON.stringify(answer).replaceAll(JSON.stringify(this.path).slice(1, -1), () => DB));
  }

  /** Whether a lock was left. It is removed, so that it costs the later steps nothing. */
  async #unlock(): Promise<boolean> {
    const deadline = performance.now() + (this.#wasLocked ? 0 : 1000 * SECONDS_TO_LET_GO.usually);
    while (this.#beside().includes(LOCK)) {
      if (performance.now() >= deadline) {
        await this.#program.drive("unlock", this.path);
        this.#wasLocked = true;
        return true;
      }
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return false;
  }

  async #absentAmong(paths: string[]): Promise<string[]> {
    const outcome = paths.length > 0 ? (await this.#program.drive("absent", paths)).outcome : undefined;
    return outcome?.kind === "returned" && Array.isArray(outcome.value) ? outcome.value.map(String) : [];
  }

  #read(): Uint8Array | undefined {
    return this.#program.files?.()?.read("scratch", `${this.#folder}/${FILE}`);
  }

  #beside(): string[] {
    return this.#program.files?.()?.list("scratch", this.#folder) ?? [];
  }

  #inSubmission(folder: string): string[] {
    const names = this.#program.files?.()?.list("files", folder) ?? [];
    return names.filter((name) => name !== "__pycache__").map((name) => (folder ? `${folder}/${name}` : name));
  }

  #files(): string[] {
    const beside = this.#beside().filter((name) => name !== LOCK);
    return [
      ...beside.map((name) => (name.startsWith(FILE) ? DB + name.slice(FILE.length) : `${DB}/../${name}`)),
      ...this.#submissionFolders.flatMap((folder) => this.#inSubmission(folder)),
    ];
  }
}

function areEqual(one: Uint8Array, other: Uint8Array): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at === one.length && at === other.length;
}
