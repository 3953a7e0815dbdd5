// Read ASSIGNMENT.md, run `npm install`, do the TODOs in order, and run `npm run grade` after each.
// 请先读 ASSIGNMENT.md，运行 `npm install`，再按顺序完成各个 TODO，每完成一个就运行 `npm run grade`。
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import type { GetTimeArguments } from "./tools.generated.js";

// The moment that stands for "now". The grader moves it, so work every time out from it.
// 代表“现在”的时刻。评分器会改动它，所以时间都要由它算出。
export const reference = new Date("2026-09-04T01:00:00Z");

export function getTime(location: GetTimeArguments["location"]): object {
  // TODO 2: return the location, its time and simulated, as an object.
  // TODO 2：用对象返回 location、time 和 simulated。
  throw new Error("getTime is not written yet");
}

serveStdio(() => {
  const server = new McpServer({ name: "time", version: "1" });
  // TODO 1: offer get_time with server.registerTool. Its handler sends what getTime returns, written as JSON.
  // TODO 1：用 server.registerTool 提供 get_time。它的处理函数把 getTime 的返回值写成 JSON 发回。
  // TODO 3: describe the tool, and give it a schema that allows only the two places.
  // TODO 3：给工具写上描述，并给它一个只允许这两个地点的 schema。
  return server;
});
