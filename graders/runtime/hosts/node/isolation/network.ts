/**
 * Refuses every connection and name look-up of this thread, but those to the port on its own loopback.
 * Its source is also run in workers and child processes, so it uses nothing from outside itself.
 */
export function guardNetwork(load: NodeJS.Require, port: number, onRefused: (address: string) => void): void {
  const net: typeof import("node:net") = load("node:net");
  const dns: typeof import("node:dns") = load("node:dns");
  const dgram: typeof import("node:dgram") = load("node:dgram");
  const isOwn = (host: unknown): boolean => /^(localhost|127\.0\.0\.1)$/i.test(String(host));
  const refusal = (address: string): Error => {
    onRefused(address);
    const message = `connect ECONNREFUSED ${address}: the grader allows no connection but to its own service`;
    return Object.assign(new Error(message), { code: "ECONNREFUSED", syscall: "connect" });
  };
  const replace = (owner: object, key: string, apply: ProxyHandler<() => unknown>["apply"]): void => {
    Reflect.set(owner, key, new Proxy(Reflect.get(owner, key), { apply }));
  };

  // Probes are of no use on a loopback, and where the system lacks the option, the whole connection fails.
  replace(net.Socket.prototype, "setKeepAlive", (_, socket) => socket);
  // fetch, http, https, http2 and tls all end up here.
  replace(net.Socket.prototype, "connect", (connect, socket, given) => {
    const args = Array.isArray(given[0]) ? given[0] : given;
    const [first, second] = args;
    const options =
      typeof first === "object"
        ? first
        : Number.isNaN(Number(first))
          ? { path: first }
          : { port: first, host: typeof second === "string" ? second : undefined };
    const host = options.host || "localhost";
    if (!options.path && isOwn(host) && Number(options.port) === port) {
      const listener = args.find((each: unknown) => typeof each === "function");
      return Reflect.apply(connect, socket, [{ ...options, host: "127.0.0.1", family: 4 }, listener]);
    }
    const error = refusal(options.path || `${host}:${options.port}`);
    // Until it fails, writes must wait as they do for any connection.
    socket.connecting = true;
    setImmediate(() => socket.destroy(error));
    return socket;
  });

  const failTo = (args: unknown[], error: Error): void => {
    const callback = args.at(-1);
    if (typeof callback !== "function") throw error;
    process.nextTick(callback, error);
  };
  for (const key of ["send", "connect"]) {
    replace(dgram.Socket.prototype, key, (_, __, args) => failTo(args, refusal("UDP")));
  }
  for (const api of [dns, dns.promises]) {
    for (const owner of [api, api.Resolver.prototype]) {
      for (const key of Object.keys(api).filter((each) => /^(lookup|resolve|reverse)/.test(each) && each in owner)) {
        replace(owner, key, (ask, self, [name, ...rest]) => {
          // An address needs no look-up, and a server that starts to listen asks for its own.
          const needsNone = key === "lookup" && (isOwn(name) || net.isIP(name) !== 0);
          if (needsNone) return Reflect.apply(ask, self, [isOwn(name) ? "127.0.0.1" : name, ...rest]);
          const error = refusal(String(name));
          return api === dns ? failTo(rest, error) : Promise.reject(error);
        });
      }
    }
  }
}
