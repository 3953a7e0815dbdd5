import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

export const reference = new Date("2026-09-04T01:00:00Z");
const HOURS_AHEAD = { 上海: 8, UTC: 0 };

export function getTime(location: "上海" | "UTC"): object {
  const hours = HOURS_AHEAD[location];
  const local = new Date(reference.getTime() + hours * 3_600_000).toISOString();
  return { location, time: `${local.slice(0, 10)} ${local.slice(11, 16)} +0${hours}00`, simulated: true };
}

serveStdio(() => {
  const server = new McpServer({ name: "time", version: "1" });
  const description = "The time in 上海 or UTC at a fixed instant. Not a live clock.";
  const inputSchema = z.object({ location: z.enum(["上海", "UTC"]) });
  server.registerTool("get_time", { description, inputSchema }, async ({ location }) => {
    return { content: [{ type: "text", text: JSON.stringify(getTime(location)) }] };
  });
  return server;
});
