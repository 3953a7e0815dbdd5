import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { GraderError, messageOf } from "../base/errors.ts";
import { text } from "../base/text.ts";

/** A browser keeps work by address, so the port stays the same from one day to the next. */
export async function serveSite(folder: string, port: number): Promise<string> {
  const { fetch } = new Hono().use(serveStatic({ root: resolve(folder) }));
  const server = serve({ fetch, port, hostname: "127.0.0.1" });
  await once(server, "listening").catch((cause: unknown) => {
    const why = messageOf(cause);
    throw new GraderError(
      text(
        `The site can't be served (${why}). Give another --port.`,
        `无法启动网站（${why}）。请用 --port 换一个端口。`,
        `無法啟動網站（${why}）。請用 --port 換一個連接埠。`,
      ),
    );
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
