import { join } from "node:path";
import which from "which";
import { GraderError } from "../../../base/errors.ts";
import { text } from "../../../base/text.ts";

const VARIABLE = "TOOLGRADE_BROWSER";
const COMMANDS = ["google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser"];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];
const ON_MACOS = ["Google Chrome", "Microsoft Edge", "Chromium"];

function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  const under = (roots: (string | undefined)[], paths: string[]): string[] =>
    paths.flatMap((path) => roots.flatMap((root) => (root ? join(root, path) : [])));
  return [
    ...COMMANDS,
    ...under([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], ON_WINDOWS),
    ...under(
      ["/", env.HOME],
      ON_MACOS.map((name) => `Applications/${name}.app/Contents/MacOS/${name}`),
    ),
  ];
}

export function findBrowser(env = process.env): string {
  const chosen = env[VARIABLE];
  for (const each of chosen ? [chosen] : usualPlaces(env)) {
    const path = which.sync(each, { nothrow: true, path: env.PATH });
    if (path) return path;
  }
  const tried = chosen ?? "Chrome, Edge, Chromium";
  throw new GraderError(
    text(
      `No browser was found (tried: ${tried}). Install Chrome, Edge or Chromium, or set ${VARIABLE} to the program's path.`,
      `找不到浏览器（已尝试：${tried}）。请安装 Chrome、Edge 或 Chromium，或把环境变量 ${VARIABLE} 设为浏览器程序的路径。`,
      `找不到瀏覽器（已嘗試：${tried}）。請安裝 Chrome、Edge 或 Chromium，或把環境變數 ${VARIABLE} 設為瀏覽器程式的路徑。`,
    ),
  );
}
