// What the npm scripts start. It finds this repository's grader, installs what is missing, and becomes the grader.
// It uses no shell, and asks no registry for the grader itself.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const here = dirname(fileURLToPath(import.meta.url));
const root = dirname(here);
const packed = join(here, "grader");
const modules = join(root, "node_modules");
const stamp = join(modules, ".toolgrade-installed");

/** @param {string} path */
const textAt = (path) => (existsSync(path) ? readFileSync(path, "utf8").replace(/^\uFEFF/, "") : "");
/** @param {string} folder */
const cliIn = (folder) => join(folder, "dist", "cli.cjs");

/**
 * @param {string} english
 * @param {string} chinese
 * @returns {never}
 */
function stop(english, chinese) {
  console.error(`toolgrade: ${english}\ntoolgrade: ${chinese}`);
  process.exit(2);
}

const installFailed = () =>
  stop(
    "Installing failed, and the lines above say why. Check your network, then run the same command again.",
    "安装失败，原因见上方输出。请检查网络，然后再运行一次同样的命令。",
  );

/** @param {string} source */
async function fetchIfNeeded(source) {
  const fetchedFrom = join(packed, "fetched-from");
  if (textAt(fetchedFrom) === source) return;
  console.error("toolgrade: fetching the grader, this once... 正在获取评分器，只需这一次……");
  const { fetchGrader } = await import("./fetch-grader.mjs");
  if (!(await fetchGrader(source, packed))) installFailed();
  writeFileSync(fetchedFrom, source);
}

/** @param {Record<string, string>} packages */
async function installIfNeeded(packages) {
  const wanted = JSON.stringify([packages, textAt(join(packed, "package.json")), process.platform, process.arch]);
  if (textAt(stamp) === wanted) return;
  // The packed grader runs where it lies.
  if (existsSync(packed) && Object.keys(packages).every((name) => name === "toolgrade")) return;
  // npm's own script, run by Node: on Windows `npm` itself is a .cmd file, which needs a shell.
  const npm = process.env.npm_execpath ?? stop("Start this with `npm run grade`.", "请用 `npm run grade` 启动。");
  console.error("toolgrade: installing packages, this once... 正在安装依赖，只需这一次……");
  const { spawnSync } = await import("node:child_process");
  const flags = ["--ignore-scripts", "--no-save", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  // The packed grader is a folder among the packages. npm would link it, which not every drive allows.
  flags.push("--install-links");
  // Standard output is kept for the report.
  const { status } = spawnSync(process.execPath, [npm, "install", ...flags], { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) installFailed();
  mkdirSync(modules, { recursive: true });
  writeFileSync(join(modules, ".gitignore"), "*\n");
  writeFileSync(stamp, wanted);
}

/** @returns {Promise<string>} */
async function findGrader() {
  const { dependencies, devDependencies, toolgrade } = JSON.parse(textAt(join(root, "package.json")));
  if (toolgrade?.grader) await fetchIfNeeded(toolgrade.grader);
  const packages = { ...dependencies, ...devDependencies };
  if (Object.keys(packages).length > 0) await installIfNeeded(packages);
  const own = [packed, join(modules, "toolgrade")].map(cliIn).find(existsSync);
  if (own) return own;
  // As a template, this folder lies inside the grader.
  const above = dirname(root);
  if (/"name":\s*"toolgrade"/.test(textAt(join(above, "package.json")))) {
    const checkout = join(above, "scripts", "checkout.mjs");
    if (existsSync(checkout)) await (await import(pathToFileURL(checkout).href)).ensureBuilt();
    return cliIn(above);
  }
  return stop(
    "This folder has no grader. Get the course's repository again, or ask your instructor to run `toolgrade init` on it.",
    "这个文件夹里没有评分器。请重新获取课程仓库，或请老师对它运行 `toolgrade init`。",
  );
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  stop(
    `Node ${process.versions.node} is too old. Install the LTS version from nodejs.org, and open a new terminal.`,
    `Node ${process.versions.node} 版本太旧。请从 nodejs.org 安装 LTS 版本，然后重新打开终端。`,
  );
}
const cli = await findGrader();
// Reports then print their commands as `npm run …`.
process.env.TOOLGRADE_NPM_SCRIPTS = "1";
await import(pathToFileURL(cli).href);
