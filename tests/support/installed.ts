import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { lock } from "proper-lockfile";
import { inject } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { folderWith } from "./grading.ts";

/** A project that has installed the grader from its tarball. npm does that once for all tests, and each gets a copy. */
export async function installedGrader(): Promise<string> {
  const shared = join(inject("scratch"), "installed");
  const release = await lock(shared, {
    realpath: false,
    stale: 60_000,
    retries: { retries: 1000, maxTimeout: 250, minTimeout: 250 },
  });
  try {
    if (!existsSync(shared)) renameSync(await install(join(inject("scratch"), "installing")), shared);
  } finally {
    await release();
  }
  const home = folderWith();
  cpSync(shared, home, { recursive: true, verbatimSymlinks: true });
  return home;
}

/** Packs a copy without `prepare`, which would rebuild dist/ under the other tests. */
async function install(folder: string): Promise<string> {
  const [staged, home] = [join(folder, "staged"), join(folder, "home")];
  rmSync(folder, { recursive: true, force: true });
  for (const each of [staged, home]) mkdirSync(each, { recursive: true });
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  writeFileSync(join(staged, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  writeFileSync(join(home, "package.json"), "{}");
  for (const pattern of [...manifest.files, "LICENSE"]) {
    const path = pattern.replace(/\/?\*.*/, "");
    if (!path.startsWith("!")) cpSync(packagePath(path), join(staged, path), { recursive: true });
  }
  await execa(process.execPath, [packagePath("scripts/declarations.mjs"), staged]);
  await execa("npm", ["pack", "--pack-destination", home], { cwd: staged });
  const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit"];
  await execa("npm", ["install", ...flags, `./toolgrade-${manifest.version}.tgz`], { cwd: home });
  return home;
}
