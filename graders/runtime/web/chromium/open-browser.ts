// The installed Chrome, Edge or Chromium as a runtime. Each host gets a fresh context.
import { messageOf } from "../../../base/errors.ts";
import { HostFailure } from "../../hosted/host-failure.ts";
import type { Runtime } from "../../hosted/runtime.ts";
import { webPath } from "../files.ts";
import { type StartWorker, webRuntime } from "../web-runtime.ts";
import { launchBrowser } from "./launch.ts";
import { serveSupplies } from "./supply-server.ts";
import { Tab } from "./tab.ts";

export interface BrowserRuntime extends Runtime {
  /** It also ends with the grader's process, which it does not keep alive while it is idle. */
  close(): void;
}

export async function openBrowser({ isSandboxed = true } = {}): Promise<BrowserRuntime> {
  webPath();
  const { address, close: stopServing } = await serveSupplies();
  const browser = await launchBrowser(address, isSandboxed);
  let tabs = 0;
  let snapshot: Promise<void> | undefined;

  const withTab = async (begin: (tab: Tab) => Promise<void>): Promise<{ tab: Tab; end(): Promise<void> }> => {
    let tab: Tab | undefined;
    let ending: Promise<void> | undefined;
    const close = async (): Promise<void> => {
      await tab?.close();
      browser.hold(--tabs > 0);
    };
    browser.hold(++tabs > 0);
    try {
      tab = await Tab.open(browser.devTools, address);
      await begin(tab);
      return { tab, end: () => (ending ??= close()) };
    } catch (error) {
      await close();
      throw new HostFailure(messageOf(error));
    }
  };

  const startWorker: StartWorker = async (language) => {
    if (language === "python") {
      snapshot ??= withTab((tab) => tab.call("makeSnapshot")).then(({ end }) => end());
      await snapshot;
    }
    const { tab, end } = await withTab((each) => each.call("start", language));
    return {
      post: (message) => void tab.call("toWorker", JSON.stringify(message)).catch(() => {}),
      receive: (take) => {
        tab.take = take;
      },
      async end() {
        await end();
        // That is no student's doing, so it must not end in a score.
        if (browser.devTools.isClosed) throw new HostFailure("the browser has ended");
      },
    };
  };

  return {
    ...webRuntime(startWorker),
    close() {
      browser.close();
      stopServing();
    },
  };
}

const shared = new Map<boolean, Promise<BrowserRuntime>>();

/** One for the whole process. */
export function sharedBrowser(isSandboxed = true): Promise<BrowserRuntime> {
  const browser = shared.get(isSandboxed) ?? openBrowser({ isSandboxed });
  shared.set(isSandboxed, browser);
  browser.catch(() => shared.delete(isSandboxed));
  return browser;
}
