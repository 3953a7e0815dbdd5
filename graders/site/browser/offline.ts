// The service worker, which keeps a copy of the site. It has no import, as `site` puts a line in front of it.

/** Their names change with their content, so a kept one is never out of date. */
declare const FILES: readonly string[];

interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const PAGE = worker.registration.scope;
const WANTED = FILES.map((file) => new URL(file, PAGE).href);
const SLOW_MS = 4000;
const openCache = (): Promise<Cache> => caches.open(`toolgrade ${PAGE}`);

async function keepAll(): Promise<void> {
  const cache = await openCache();
  await Promise.all(WANTED.map(async (address) => (await cache.match(address)) ?? cache.add(address)));
  // Last, so that the kept page always finds its files.
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
  await worker.skipWaiting();
}

async function dropOthers(): Promise<void> {
  const cache = await openCache();
  for (const kept of await cache.keys()) if (kept.url !== PAGE && !WANTED.includes(kept.url)) await cache.delete(kept);
  await worker.clients.claim();
}

async function newestPage(): Promise<Response> {
  const fresh = await fetch(PAGE, { cache: "no-cache", signal: AbortSignal.timeout(SLOW_MS) }).catch(() => undefined);
  return (fresh?.ok ? fresh : await (await openCache()).match(PAGE)) ?? fresh ?? Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (address === PAGE) event.respondWith(newestPage());
  else if (WANTED.includes(address))
    event.respondWith(openCache().then(async (cache) => (await cache.match(address)) ?? fetch(event.request)));
});
