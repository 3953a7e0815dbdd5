// Plays the application that owns the sales database.
import { existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Read before the program loads. The grader looks for the database there.
const SCRATCH = tmpdir();

/** @type {typeof import("node-sqlite3-wasm") | undefined} */
let sqlite;

/** @param {{ importPackage(name: string): Promise<any> }} host */
export async function prepare(host) {
  try {
    sqlite ??= (await host.importPackage("node-sqlite3-wasm")).default;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "MODULE_NOT_FOUND") throw error;
  }
}

/**
 * The database's path, or null without the package.
 * @param {unknown} host @param {string} folder @param {string} file @param {string} script @param {string[]} leftBehind
 */
export function create(host, folder, file, script, leftBehind) {
  if (!sqlite) return null;
  for (const name of readdirSync(".")) if (leftBehind.includes(name)) remove(name);
  mkdirSync(join(SCRATCH, folder));
  const path = join(SCRATCH, folder, file);
  change(host, path, script);
  return path;
}

/** @param {unknown} _host @param {string} path @param {string} script */
export function change(_host, path, script) {
  const database = sqlite && new sqlite.Database(path);
  try {
    database?.exec(`PRAGMA synchronous = OFF; ${script}`);
  } finally {
    database?.close();
  }
}

/** @param {unknown} _host @param {string} path */
export const unlock = (_host, path) => remove(`${path}.lock`);

/** @param {unknown} _host @param {string[]} paths */
export const absent = (_host, paths) => paths.filter((path) => !existsSync(path));

/** @param {string} path @returns {void} */
function remove(path) {
  try {
    // On Windows, the rmSync of Node 22 and 24 does nothing where a path is not ASCII.
    if (!lstatSync(path).isDirectory()) return unlinkSync(path);
    for (const name of readdirSync(path)) remove(`${path}/${name}`);
    rmdirSync(path);
  } catch {
    // Windows keeps a file that is still open.
  }
}
