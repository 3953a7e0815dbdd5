import { describe, expect, test } from "vitest";
import { checkIn, edited, RIGHT_TYPESCRIPT } from "../support/grading.ts";
import { gradeIn, NEED_SEAMS, RIGHT_SERVER, SERVER, sandbox, withStatus } from "./support.ts";

const LIST = "mcp-tools-list";
const ENUM = 'z.enum(["UTC", "上海"])';
const server = (passage: string, replacement: string) => ({ "server.mjs": edited(RIGHT_SERVER, passage, replacement) });

/** The right server, with a list of its own that starts on an empty page. */
function listing(location: object, ...others: string[]) {
  const inputSchema = { type: "object", required: ["location"], properties: { location } };
  const tools = JSON.stringify(["get_time", ...others].map((name) => ({ name, inputSchema })));
  return server(
    "await server.connect",
    `const { ListToolsRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
    server.server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
      params?.cursor === "more" ? { tools: ${tools} } : { tools: [], nextCursor: "more" });
    await server.connect`,
  );
}

describe("a server on the MCP SDK", { timeout: 240_000 }, () => {
  test("passes, though it ignores extra arguments and has a dispatch of its own", async () => {
    const report = await gradeIn({}, { "server.mjs": RIGHT_SERVER });
    expect(withStatus(report, "skipped")).toEqual(NEED_SEAMS);
    expect(withStatus(report, "fail")).toEqual([]);
    expect(report).toMatchObject({ passed: true, score: 55, maxScore: 55 });
    expect(checkIn(report, "malformed-requests").cases).toBeGreaterThan(100);
    expect(report.notes[0]).toContain("an MCP server");
  });

  test.skipIf(!sandbox)("finds the course's packages in the sandbox", async () => {
    expect((await gradeIn({}, { "server.mjs": RIGHT_SERVER }, { sandbox, only: ["success-utc"] })).score).toBe(8);
  });

  test("that takes any location fails, and so does its list", async () => {
    const report = await gradeIn({}, server(ENUM, "z.string()"), { only: ["reject-unknown-location", LIST] });
    expect(withStatus(report, "fail")).toEqual(["reject-unknown-location", LIST]);
    expect(checkIn(report, LIST).mistake).toBe("lists-looser-schema");
  });

  test.each([
    [undefined, listing({ anyOf: [{ const: "UTC" }, { const: "上海" }] })],
    ["lists-stricter-schema", listing({ const: "UTC" })],
    ["lists-other-tools", listing({ enum: ["UTC", "上海"] }, "send_email")],
    ["no-tools-list", listing({ type: "string", pattern: "(" })],
  ])("has its pages of tools compared by meaning: %s", async (mistake, files) => {
    const check = checkIn(await gradeIn({}, files, { only: [LIST] }), LIST);
    expect([check.status, check.mistake]).toEqual([mistake ? "fail" : "pass", mistake]);
  });

  test("that refuses everything earns nothing for its list", async () => {
    const files = server("return { content", "return { isError: true, content");
    const report = await gradeIn({ weights: { [LIST]: 5 } }, files, { only: ["success-utc", LIST] });
    expect(report).toMatchObject({ score: 0, maxScore: 13 });
  });

  test("is not mistaken for ordinary work in a file of its name", async () => {
    const report = await gradeIn({ programs: [{ ...SERVER, file: "server.ts" }] }, { "server.ts": RIGHT_TYPESCRIPT });
    expect(report).toMatchObject({ passed: true, score: 100, maxScore: 100 });
  });
});
