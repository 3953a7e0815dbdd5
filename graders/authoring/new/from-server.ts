// Reads the tools from an author's own MCP server, which runs with the author's rights.
import spawn from "cross-spawn";
import { GraderError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import { mcp } from "../../external/mcp.ts";
import { within } from "../../runtime/process/start.ts";

/** `npx` may have to download the server first. */
const SECONDS = 120;
const SECONDS_TO_END = 2;

export async function toolsFromServer([program = "", ...args]: readonly string[]): Promise<Json> {
  const server = spawn(program, args, { windowsHide: true });
  const { stdin: input, stdout: output, stderr } = server;
  if (!input || !output || !stderr) throw new Error("the server has no pipes");
  let complaints = "";
  stderr.setEncoding("utf8").on("data", (chunk: string) => {
    complaints = (complaints + chunk).slice(-1000);
  });
  input.on("error", () => {});
  const ended = new Promise<{ refusal: string }>((resolve) => {
    server.on("error", ({ message }) => resolve({ refusal: message }));
    server.on("close", (code) => resolve({ refusal: `exit ${code}` }));
  });
  const talk = mcp({ input, output });
  const asking = talk.greet().then(({ refusal }) => (refusal === undefined ? talk.listTools() : { refusal }));
  const listing = (await within(SECONDS * 1000, Promise.race([asking, ended]))) ?? { refusal: `${SECONDS} s` };
  // The end of its input is how a client asks a server to stop.
  input.end();
  if (!(await within(SECONDS_TO_END * 1000, ended))) server.kill();
  for (const stream of [output, stderr]) stream.destroy();
  server.unref();
  if ("tools" in listing) return [...listing.tools];
  const why = shorten(`${listing.refusal} ${complaints}`.replace(/\s+/g, " ").trim(), 1200);
  throw new GraderError(
    text(
      `${program} gave no list of tools over standard input and output: ${why}`,
      `${program} 没有通过标准输入输出给出工具列表：${why}`,
      `${program} 沒有透過標準輸入輸出給出工具清單：${why}`,
    ),
  );
}
