// A value that follows asynchronous work without being handed on.
export { AsyncLocalStorage as Ambient } from "node:async_hooks";
