// Lays out a platform's folders under a temporary root, and runs an export's real entry script there.
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import type { Contents } from "../../graders/platforms/bundle.ts";
import { contentsOf } from "../../graders/platforms/export/gather.ts";
import type { PlatformName } from "../../graders/platforms/platforms.ts";
import { findPython } from "../../graders/runtime/process/python.ts";
import { type Files, folderWith } from "../support/grading.ts";

export const isRoot = process.geteuid?.() === 0;
const NOBODY = 65_534;

const runsForAll = async (program: string, ...args: string[]): Promise<boolean> =>
  !(await execa(program, args, { reject: false, cwd: "/", ...(isRoot && { uid: NOBODY, gid: NOBODY }) })).failed;

const PYTHON = isRoot ? "/usr/bin/python3" : (await findPython()).executable;
/** As on a platform, Node and Python must be where any user can run them. */
export const canRunJobs =
  process.platform === "linux" &&
  (await runsForAll(process.execPath, "--version")) &&
  (await runsForAll(PYTHON, "-c", "import sys; assert sys.version_info >= (3, 10)"));
const WITHOUT_NETWORK = (await execa("unshare", ["--net", "true"], { reject: false })).failed
  ? []
  : ["unshare", "--net"];

const LAYOUTS = {
  gradescope: {
    source: "autograder/source",
    submission: "autograder/submission",
    result: "autograder/results/results.json",
    cwd: "autograder",
    command: (source: string) => [join(source, "run_autograder")],
  },
  prairielearn: {
    source: "grade/tests",
    submission: "grade/student",
    result: "grade/results/results.json",
    cwd: ".",
    command: (source: string) => ["sh", join(source, "run.sh")],
  },
  classroom50: {
    source: "runtime/hw1",
    submission: "work/checkout",
    result: "work/checkout/result.json",
    cwd: "work/checkout",
    command: (source: string) => [PYTHON, join(source, "autograder.py")],
  },
};

const CLASSROOM_50 = {
  CLASSROOM: "cs101",
  ASSIGNMENT: "hw1",
  SUBMISSION_TAG: "submit/2026-10-05T21-14-09Z-a1b2c3d",
  OWNER: "student",
  COMMIT_URL: "https://example.invalid/commit",
  RELEASE_URL: "https://example.invalid/release",
};

export const filesOf = (exported: string): Contents =>
  exported.endsWith(".zip") ? unzipSync(readFileSync(exported)) : contentsOf(exported);

export function layOut(platform: PlatformName, exported: string) {
  const root = folderWith();
  chmodSync(root, 0o755);
  const layout = LAYOUTS[platform];
  const [source, submission, result] = [
    join(root, layout.source),
    join(root, layout.submission),
    join(root, layout.result),
  ];
  const tmp = join(root, "tmp");
  for (const folder of [source, submission, tmp]) mkdirSync(folder, { recursive: true });
  chmodSync(tmp, 0o1777);
  for (const [name, content] of Object.entries(filesOf(exported)))
    writeFileSync(join(source, name), content, { mode: name === "run_autograder" ? 0o755 : 0o644 });

  /** Classroom 50 runs as an ordinary user, unless the job has a container. The others start as root. */
  async function run(
    files: Files,
    { asRoot = platform !== "classroom50", path = dirname(process.execPath), env = {} } = {},
  ) {
    cpSync(folderWith(files), submission, { recursive: true });
    const dropsRoot = isRoot && !asRoot;
    if (dropsRoot) await execa("chown", ["-R", `${NOBODY}:${NOBODY}`, root]);
    const becoming = dropsRoot ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];
    const [program = "", ...args] = [...WITHOUT_NETWORK, ...becoming, ...layout.command(source)];
    const { exitCode, all } = await execa(program, args, {
      cwd: join(root, layout.cwd),
      extendEnv: false,
      env: {
        PATH: `${path}:${dirname(PYTHON)}:/usr/bin:/bin`,
        HOME: tmp,
        TMPDIR: tmp,
        TOOLGRADE_ROOT: root,
        ...CLASSROOM_50,
        ...env,
      },
      all: true,
      reject: false,
    });
    return { exitCode, log: all, result: existsSync(result) ? JSON.parse(readFileSync(result, "utf8")) : undefined };
  }
  return { root, source, submission, result, tmp, run };
}
