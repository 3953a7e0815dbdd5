import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import type { Choices } from "../../grade/settings.ts";
import type { Runtime } from "../../runtime/hosted/runtime.ts";
import { type Shard, shardName } from "../folder/run-record.ts";
import type { Progress } from "./grade-class.ts";

/** The flags of `toolgrade batch`. */
export interface BatchOptions extends Omit<Choices, "only" | "hidden"> {
  readonly input: string;
  readonly out: string;
  /** The course's toolgrade.json, or false for none. Default: the nearest that is no student's. */
  readonly config?: string | false;
  readonly jobs?: number;
  /** Default: true. */
  readonly sandbox?: boolean;
  /** Default: process. */
  readonly runtime?: Runtime["name"];
  readonly shard?: Shard;
  readonly zipEncoding?: string;
  readonly roster?: string;
  readonly rosterEncoding?: string;
  readonly column?: string;
  readonly overrides?: string;
  /** Called before the first hand-in and after each. */
  onProgress?(progress: Progress): void;
}

export function checkOptions({ jobs = 1, shard, seed, roster, column }: BatchOptions): void {
  const counts = (value: number): boolean => Number.isSafeInteger(value) && value >= 1;
  const refuse = (...words: Parameters<typeof text>): never => {
    throw new GraderError(text(...words));
  };
  if (!counts(jobs)) {
    refuse(
      `--jobs must be 1 or more, not ${jobs}.`,
      `--jobs 至少为 1，不能是 ${jobs}。`,
      `--jobs 至少為 1，不能是 ${jobs}。`,
    );
  }
  if (shard && !(counts(shard.index) && counts(shard.count) && shard.index <= shard.count)) {
    const name = shardName(shard);
    refuse(
      `--shard K/N needs K from 1 to N, not ${name}.`,
      `--shard K/N 中的 K 应在 1 到 N 之间，不能是 ${name}。`,
      `--shard K/N 中的 K 應介於 1 到 N 之間，不能是 ${name}。`,
    );
  }
  if (shard && seed === undefined) {
    refuse(
      "--shard needs --seed, the same for every shard.",
      "使用 --shard 时必须指定 --seed，且各分片的值要相同。",
      "使用 --shard 時必須指定 --seed，且各分片的值要相同。",
    );
  }
  if (roster === undefined && column !== undefined) {
    refuse("--column needs --roster.", "--column 需要与 --roster 一起使用。", "--column 需要與 --roster 一起使用。");
  }
}
