export function withExternal(): never {
  throw new Error("a browser has no processes");
}
