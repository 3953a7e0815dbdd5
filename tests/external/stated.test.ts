// Results that a lesson states, for programs that are seen only from outside.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkIn, edited, folderWith, toolgrade } from "../support/grading.ts";
import { SDK_FLAGS } from "../support/sdks.ts";

const text = { type: "string" };
const TOOLS = [
  {
    name: "book",
    description: "Books.",
    inputSchema: { type: "object", properties: { guest: text }, required: ["guest"] },
  },
  { name: "find", description: "Finds.", inputSchema: { type: "object", properties: { id: text }, required: ["id"] } },
];
const STATED = {
  formatVersion: 1,
  extraTools: true,
  examples: [{ name: "find", arguments: { id: "none" }, fails: true }],
  sequences: [
    {
      files: { "data/room.txt": "12" },
      steps: [
        { name: "book", arguments: { guest: "Ada" }, result: { room: "12" } },
        { name: "find", arguments: { id: { $result: "/0/id" } }, contains: "Ada" },
      ],
    },
  ],
};

const HOTEL = `import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const [TOOLS, guests] = [${JSON.stringify(TOOLS)}, new Map()];
function run({ name, arguments: given }) {
  const [key] = TOOLS.find((tool) => tool.name === name)?.inputSchema.required ?? [];
  if (typeof given?.[key] !== "string" || !key) return { refused: "no such call" };
  if (name === "find") return guests.has(given.id) ? { value: { guest: guests.get(given.id) } } : { failed: "not found" };
  const id = "b" + guests.size;
  guests.set(id, given.guest);
  return { value: { id, room: existsSync("data/room.txt") ? readFileSync("data/room.txt", "utf8") : "1" } };
}
const lines = createInterface({ input: process.stdin });
const say = (message) => console.log(JSON.stringify(message));
`;
const SERVER = `${HOTEL}for await (const line of lines) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = (fields) => say({ jsonrpc: "2.0", id, ...fields });
  if (method === "initialize") answer({ result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "h", version: "1" } } });
  else if (method === "tools/list") answer({ result: { tools: [...TOOLS, { name: "extra", inputSchema: { type: "object" } }] } });
  else {
    const { refused, failed, value } = run(params);
    if (refused) answer({ error: { code: -32602, message: refused } });
    else answer({ result: { content: [{ type: "text", text: failed ?? JSON.stringify(value) }], isError: Boolean(failed) } });
  }
}`;
const COMMAND = `${HOTEL}say({ ready: true });
for await (const line of lines) {
  const { id, request } = JSON.parse(line);
  let call = {};
  try { call = JSON.parse(request) ?? {}; } catch {}
  const { refused, failed, value } = run(call);
  say({ id, result: value ? { ok: true, result: value } : { ok: false, error: refused ?? failed, toolError: Boolean(failed) } });
}`;

/** A lesson whose tools were read from the server. */
async function hotel(kind: string, protocol: string) {
  const programs = [{ protocol, file: "hotel.mjs", command: ["node", "hotel.mjs"] }];
  const cwd = folderWith({
    "server.mjs": edited(SERVER, ', { name: "extra", inputSchema: { type: "object" } }', ""),
    "toolgrade.json": JSON.stringify({ lesson: "hotel", programs }),
  });
  const created = await toolgrade(
    ["new", "hotel", "--kind", kind, "--from-server", "--", process.execPath, "server.mjs"],
    { cwd },
  );
  expect(created).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("book, find") });
  const state = (fixtures: object) => writeFileSync(join(cwd, "hotel/fixtures.json"), JSON.stringify(fixtures));
  const graded = async (source: string) => {
    const work = folderWith({ "hotel.mjs": source });
    const only = ["--only", "example-requests", "--only", "valid-requests"];
    return JSON.parse((await toolgrade(["grade", work, "--format", "json", ...only, ...SDK_FLAGS], { cwd })).stdout);
  };
  return { cwd, state, graded };
}

describe.each([
  ["mcp", "mcp", SERVER],
  ["dispatcher", "mcp", SERVER],
  ["dispatcher", "lines", COMMAND],
])("in a lesson of the kind %s, a program that speaks %s", (kind, protocol, source) => {
  test("is held to the stated results, and may say that it found nothing", async () => {
    const { state, graded } = await hotel(kind, protocol);
    state(STATED);
    const right = await graded(source);
    expect([right.passed, right.unverified]).toEqual([true, undefined]);
    const empty = await graded(edited(source, "{ guest: guests.get(given.id) }", "{}"));
    expect(checkIn(empty, "example-requests")).toMatchObject({ status: "fail", mistake: "wrong-result" });
    const refusing = await graded(edited(source, '{ failed: "not found" }', '{ refused: "bad id" }'));
    expect(checkIn(refusing, "valid-requests").mistake).toBe("rejects-valid-request");
  });
});

test("where no result is stated, the report, the gradebook and the summary say so", async () => {
  const { cwd, state } = await hotel("mcp", "mcp");
  state({ ...STATED, examples: [{ name: "book", arguments: { guest: "Ada" } }], sequences: [] });
  const download = folderWith({ "ann/hotel.mjs": SERVER });
  const { stdout } = await toolgrade(["batch", download, "--out", "out", "--no-sandbox"], { cwd });
  const read = (file: string) => readFileSync(join(cwd, "out", file), "utf8");
  expect(JSON.parse(read("students/ann.json"))).toMatchObject({
    score: 75,
    maxScore: 75,
    unverified: ["book", "find"],
  });
  for (const said of [stdout, read("grades.csv"), read("students/ann.html")])
    expect(said).toContain("Nothing shows that");
});

test("a slow tool has a limit of its own", async () => {
  const { cwd, state, graded } = await hotel("mcp", "mcp");
  state(STATED);
  const slow = edited(
    SERVER,
    "const { refused,",
    'if (params.arguments.guest === "Ada") await new Promise((end) => setTimeout(end, 1500));\nconst { refused,',
  );
  const limit = (limits: object) => {
    const path = join(cwd, "hotel/lesson.json");
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), limits }));
  };
  limit({ callSeconds: 0.7 });
  expect(checkIn(await graded(slow), "example-requests").mistake).toBe("timed-out");
  limit({ toolSeconds: { book: 30 }, callSeconds: 0.7 });
  expect(checkIn(await graded(slow), "example-requests").status).toBe("pass");
});

test("a command that is no server is named, and nothing is written", async () => {
  const cwd = folderWith();
  const run = await toolgrade(["new", "x", "--from-server", "--", process.execPath, "-e", "console.error('oops')"], {
    cwd,
  });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/no list of tools.*oops/) });
});
