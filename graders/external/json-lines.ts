// The program says {"ready":true}. Then each {"id":1,"request":"…"} is answered with {"id":1,"result":…}.
import { asJsonEscape, type Json } from "../base/json.ts";
import { onObjects, type Protocol, type Talk } from "./talk.ts";

export const jsonLines: Protocol<Talk> = ({ input, output }) => {
  let lastId = 0;
  let onReady = (): void => {};
  let onResult = (_value: Json): void => {};
  const ready = new Promise<object>((resolve) => {
    onReady = () => resolve({});
  });
  onObjects(output, ({ ready, id, result }) => {
    if (ready === true) onReady();
    else if (id === lastId && result !== undefined) onResult(result);
  });
  return {
    greet: () => ready,
    ask: (request) =>
      new Promise((resolve) => {
        onResult = (value) => resolve({ kind: "returned", value });
        input.write(lineOf({ id: ++lastId, request }));
      }),
  };
};

/** Some languages' readers also end a line at these three characters. */
function lineOf(message: Json): string {
  return `${JSON.stringify(message).replace(/[\u0085\u2028\u2029]/g, asJsonEscape)}\n`;
}
