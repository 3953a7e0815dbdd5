// For a course that pins its grader by a git URL. npm could only build that with install scripts switched on.
import { spawnSync } from "node:child_process";
// On Windows, `cpSync` and `rmSync` of Node 22 and 24 fail where a path is not ASCII.
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Builds the grader at `URL#COMMIT` in a temporary folder, and keeps only the copy that its `init` packs.
 * @param {string} source
 * @param {string} packed
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function fetchGrader(source, packed) {
  const split = source.lastIndexOf("#");
  const folder = await mkdtemp(join(tmpdir(), "toolgrade-"));
  const clone = join(folder, "clone");
  const build = "import('./scripts/checkout.mjs').then((checkout) => checkout.ensureBuilt())";
  /** @type {[cwd: string, program: string, ...args: string[]][]} */
  const steps = [
    [folder, "git", "clone", "--quiet", "--no-checkout", "--", source.slice(0, split).replace(/^git\+/, ""), clone],
    [clone, "git", "checkout", "--quiet", source.slice(split + 1), "--"],
    [clone, process.execPath, "--eval", build],
    [folder, process.execPath, join(clone, "dist", "cli.cjs"), "init", "made", "--no-config"],
  ];
  try {
    for (const [cwd, program, ...args] of steps) {
      const { status, error } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
      if (error) console.error(error.message);
      if (status !== 0) return false;
    }
    await rm(packed, { recursive: true, force: true });
    await cp(join(folder, "made", ".toolgrade", "grader"), packed, { recursive: true });
    return true;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
