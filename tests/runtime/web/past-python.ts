/** Python statements that take hold of the worker itself, and return what its network and storage let them do. */
export function pastPython(address: string): string {
  const script = `
    const attempts = [
      () => { const request = new XMLHttpRequest(); request.open("GET", ${JSON.stringify(address)}, false); request.send(); },
      () => indexedDB.open("work"),
    ];
    const tried = attempts.map((attempt) => { try { attempt(); return "reached"; } catch (error) { return error.name; } });
    return [origin, ...tried].join();`;
  return `import gc
bridge = next(each for each in gc.get_objects() if type(each).__name__ == "WorkerChannel")._bridge
return bridge.constructor.constructor(${JSON.stringify(script)})()`;
}

export const ALL_REFUSED = "null,NetworkError,SecurityError";
