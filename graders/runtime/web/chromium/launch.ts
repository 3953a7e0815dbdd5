// Starts the installed browser, headless, with a profile of its own.
import { spawn } from "node:child_process";
import { chownSync, mkdtempSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { GraderError } from "../../../base/errors.ts";
import { text } from "../../../base/text.ts";
import { removeTree } from "../../../base/trees.ts";
import { shorten } from "../../../base/visible.ts";
import { ifStillThere } from "../../process/kill-tree.ts";
import { SANDBOX_LIMITS } from "../../sandbox/limits.ts";
import { DevTools } from "./devtools.ts";
import { findBrowser } from "./find.ts";

export interface Browser {
  readonly devTools: DevTools;
  /** Whether it keeps the grader's process alive. */
  hold(isHeld: boolean): void;
  close(): void;
}

const NOBODY = 65_534;
const START_MS = 60_000;
const { memoryMegabytes } = SANDBOX_LIMITS;

const flagsFor = (allowed: URL): string[] => [
  "--headless",
  "--remote-debugging-pipe",
  "--no-startup-window",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-extensions",
  "--disable-sync",
  "--disable-gpu",
  "--disable-quic",
  "--disable-breakpad",
  "--disable-dev-shm-usage",
  "--disable-background-timer-throttling",
  "--disable-renderer-backgrounding",
  "--use-mock-keychain",
  "--password-store=basic",
  // Each student has a process anyway, and nothing else is in it.
  "--disable-features=IsolateSandboxedIframes,SpareRendererForSitePerProcess,InitialWebUI,WebUIOmniboxPopup",
  // Behind the frame's policy, a second wall: no other address resolves.
  "--no-proxy-server",
  `--host-resolver-rules=MAP ${allowed.host} ${allowed.host}, MAP * ~NOTFOUND`,
  `--js-flags=--max-old-space-size=${memoryMegabytes} --wasm-max-mem-pages=${16 * memoryMegabytes}`,
];

export async function launchBrowser(allowed: URL, isSandboxed: boolean): Promise<Browser> {
  const program = findBrowser();
  // Chromium has no sandbox for root.
  const user = isSandboxed && process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  // Root's own temporary folder may be closed to that user.
  const temporary = user ? "/tmp" : tmpdir();
  const home = mkdtempSync(join(temporary, "toolgrade-browser-"));
  if (user) chownSync(home, user.uid, user.gid);
  const flags = [...flagsFor(allowed), `--user-data-dir=${home}`, ...(isSandboxed ? [] : ["--no-sandbox"])];
  const child = spawn(program, flags, {
    ...user,
    cwd: temporary,
    env: user ? { PATH: process.env.PATH, HOME: home } : process.env,
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    detached: process.platform !== "win32",
  });
  const [errors, input, output] = child.stdio.slice(2) as [Socket, Socket, Socket];
  let complaints = "";
  errors.on("data", (chunk) => {
    complaints = (complaints + chunk).slice(0, 4000);
  });
  child.on("error", (error) => {
    complaints += error.message;
  });
  const end = (): void => {
    if (child.pid !== undefined && process.platform !== "win32")
      ifStillThere(() => process.kill(-Number(child.pid), "SIGKILL"));
    child.kill("SIGKILL");
    ifStillThere(() => removeTree(home));
  };
  const forget = onExit(end);
  const browser: Browser = {
    devTools: new DevTools(input, output),
    hold: (isHeld) => void output[isHeld ? "ref" : "unref"](),
    close() {
      forget();
      end();
    },
  };
  const patience = setTimeout(browser.close, START_MS);
  try {
    await browser.devTools.send("Browser.getVersion");
  } catch {
    browser.close();
    throw notStarted(program, complaints);
  } finally {
    clearTimeout(patience);
  }
  for (const each of [child, errors, input, output]) each.unref();
  return browser;
}

function notStarted(program: string, complaints: string): GraderError {
  const lines = complaints.trim().split("\n");
  const aboutSandbox = lines.find((line) => /sandbox|namespace/i.test(line));
  const said = shorten((aboutSandbox ?? lines.at(-1) ?? "").replace(/^\[.*?\] */, ""), 300);
  return new GraderError(
    aboutSandbox
      ? text(
          `${program} can't start its own sandbox here (${said}). Nothing was run. --no-sandbox goes ahead without it: students' code then still has no files and no network, unless it exploits a fault in the browser.`,
          `${program} 在这里无法启动它自己的沙箱（${said}）。尚未运行任何代码。加上 --no-sandbox 可以继续：学生的代码仍然接触不到文件和网络，除非它利用了浏览器的漏洞。`,
          `${program} 在這裡無法啟動它自己的沙箱（${said}）。尚未執行任何程式。加上 --no-sandbox 可以繼續：學生的程式仍然接觸不到檔案與網路，除非它利用了瀏覽器的漏洞。`,
        )
      : text(`${program} did not start: ${said}`, `${program} 没能启动：${said}`, `${program} 未能啟動：${said}`),
  );
}
