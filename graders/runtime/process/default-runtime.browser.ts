export function defaultRuntime(): never {
  throw new Error("a browser has no processes, so the settings must name a runtime");
}
