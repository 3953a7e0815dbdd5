import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";

/** `run` is held for a whole batch, and refuses a second. `write` is held while results change, and is waited for. */
export const LOCKS = { run: "toolgrade-run.lock", write: "toolgrade-write.lock" } as const;

const HEARTBEAT_MS = 1000;
const STALE_MS = { run: 5000, write: 15_000 };
const POLL_MS = 50;
const LONGEST_WAIT_MS = 300_000;

export interface Lock {
  /** Throws where another process has taken over, as it may while this one is suspended. */
  confirm(): void;
  release(): Promise<void>;
}

/** A heartbeat and not a process id, so that it holds across containers and on a cluster's shared disk. */
export async function lockFolder(folder: string, kind: keyof typeof LOCKS): Promise<Lock> {
  const lockfilePath = resolve(join(folder, LOCKS[kind]));
  const [stale, giveUp] = [STALE_MS[kind], performance.now() + LONGEST_WAIT_MS];
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
  };
  const options = { lockfilePath, realpath: false, update: HEARTBEAT_MS, stale, onCompromised };
  for (let firstBeat: number | undefined; ; await sleep(POLL_MS)) {
    try {
      const unlock = await lockfile.lock(lockfilePath, options);
      return {
        confirm() {
          if (isLost) throw inUse(folder, LOCKS[kind]);
        },
        release: async () => (isLost ? undefined : unlock()),
      };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    // The lock of a process that was killed stands still, and is taken once it is stale.
    const beat = statSync(lockfilePath, { throwIfNoEntry: false })?.mtimeMs;
    firstBeat ??= beat;
    const isHeld = kind === "run" ? beat !== firstBeat : performance.now() > giveUp;
    if (beat !== undefined && (isHeld || beat > Date.now() + stale)) throw inUse(folder, LOCKS[kind]);
  }
}

function inUse(folder: string, lock: string): GraderError {
  return new GraderError(
    text(
      `Another run is using ${folder}. Let it finish, or give another --out. If there is none, delete ${lock} there.`,
      `另一次评分正在使用 ${folder}。请等它结束，或用 --out 指定别的文件夹。如果并没有其他评分在运行，请删除其中的 ${lock}。`,
      `另一次評分正在使用 ${folder}。請等它結束，或用 --out 指定其他資料夾。如果並沒有其他評分在執行，請刪除其中的 ${lock}。`,
    ),
  );
}
