// Who gets in. The token is part of every address: a cookie would also go to any other server on this machine.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { type Lang, text } from "../base/text.ts";

export const LOOPBACK = "127.0.0.1";

const REFUSED = text(
  "Open the address that `toolgrade review` printed.",
  "请打开 `toolgrade review` 输出的地址。",
  "請開啟 `toolgrade review` 輸出的網址。",
);

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const newSecret = (): string => randomBytes(24).toString("base64url");
const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();
const isSame = (given: string, secret: string): boolean => timingSafeEqual(digest(given), digest(secret));

export interface Door {
  readonly token: string;
  /** Leads to the token, once. A browser is started with this, since other users can read a command line. */
  readonly ticket: string;
  readonly guard: MiddlewareHandler;
}

export function newDoor(port: () => number, lang: Lang): Door {
  const [token, ticket] = [newSecret(), newSecret()];
  let isTicketUsed = false;
  const guard: MiddlewareHandler = async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const { host, origin } = context.req.header();
    // Another name that resolves to this machine may be a web page's own.
    const own = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${port()}`));
    const isLocal = own.some((url) => host === url.host && (origin === undefined || origin === url.origin));
    const [, given = ""] = context.req.path.split("/");
    if (isLocal && isSame(given, token)) return next();
    if (!isLocal || isTicketUsed || !isSame(given, ticket)) return context.text(REFUSED[lang], 403);
    isTicketUsed = true;
    return context.redirect(`/${token}/`);
  };
  return { token, ticket, guard };
}
