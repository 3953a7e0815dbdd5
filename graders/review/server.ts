import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { GraderError, messageOf } from "../base/errors.ts";
import { langOfLocale } from "../base/lang.ts";
import { type Lang, text } from "../base/text.ts";
import { openDesk } from "../classroom/desk/desk.ts";
import type { Runtime } from "../runtime/hosted/runtime.ts";
import { LOOPBACK, newDoor } from "./guards.ts";
import { routes } from "./routes.ts";

export interface ReviewOptions {
  /** Any free one by default. */
  readonly port?: number;
  /** Of the interface. By default, that of the results. */
  readonly lang?: Lang;
  readonly by: string;
  readonly runtime?: Runtime["name"];
}

export interface Review {
  readonly url: string;
  /** Leads to `url`, once. */
  readonly ticketUrl: string;
  readonly lang: Lang;
  close(): Promise<void>;
}

export async function serveReview(folder: string, { port = 0, by, ...options }: ReviewOptions): Promise<Review> {
  const desk = await openDesk(folder, options.runtime);
  const lang = options.lang ?? (await desk.assignments())[0]?.lang ?? langOfLocale();
  const ownPort = (): number => (server.address() as AddressInfo).port;
  const { token, ticket, guard } = newDoor(ownPort, lang);
  const app = new Hono()
    .use(guard)
    .get(`/${token}`, (context) => context.redirect(`/${token}/`))
    .route("/:token/", routes({ desk, folder, lang, by }));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, LOOPBACK), "listening").catch(async (cause: unknown) => {
    await desk.close();
    throw cannotListen(port, cause);
  });
  const address = (secret: string): string => `http://${LOOPBACK}:${ownPort()}/${secret}/`;
  return {
    url: address(token),
    ticketUrl: address(ticket),
    lang,
    async close() {
      server.close();
      server.closeAllConnections();
      await desk.close();
    },
  };
}

function cannotListen(port: number, cause: unknown): GraderError {
  const why = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
  return new GraderError(
    text(
      `Cannot listen on port ${port} (${why}). Give another --port, or none for a free one.`,
      `无法监听端口 ${port}（${why}）。请用 --port 指定别的端口，或不指定以自动选择。`,
      `無法監聽連接埠 ${port}（${why}）。請用 --port 指定其他連接埠，或不指定以自動選擇。`,
    ),
    { cause },
  );
}
