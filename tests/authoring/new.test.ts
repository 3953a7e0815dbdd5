import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { readDefinitions } from "../../graders/authoring/new/definitions.ts";
import { patternOfFormat } from "../../graders/authoring/new/format-patterns.ts";
import { nameTools } from "../../graders/authoring/new/names.ts";
import { packagePath } from "../../graders/base/package.ts";
import { formatNamed } from "../../graders/inputs/schema/formats.ts";
import { edited, folderWith, toolgrade } from "../support/grading.ts";
import { lessonFrom, tool } from "./lessons.ts";

const ADD = tool("add", { n: { type: "integer" } });
const { name, parameters } = ADD;
const read = (content: unknown) => readDefinitions(join(folderWith({ "t.json": JSON.stringify(content) }), "t.json"));

describe("definitions", () => {
  test.each([
    ["a bare tool", ADD],
    [
      "Chat Completions",
      { model: "m", messages: [], tools: [{ type: "function", function: { ...ADD, strict: true } }] },
    ],
    ["the older functions", { functions: [ADD] }],
    ["Responses", [{ type: "function", ...ADD }]],
    ["a namespace", [{ type: "namespace", name: "maths", tools: [{ type: "function", ...ADD }] }]],
    ["Anthropic", { tools: [{ type: "custom", name, input_schema: parameters, cache_control: {} }] }],
    ["MCP", { jsonrpc: "2.0", id: 1, result: { tools: [{ name, inputSchema: parameters, annotations: {} }] } }],
  ])("%s", (_, content) => {
    expect(read(content)).toEqual({ tools: [ADD], notes: [] });
  });

  test("hosted tools and further pages get a word", () => {
    const { tools, notes } = read({
      nextCursor: "2",
      tools: [{ type: "web_search" }, { type: "bash_1", name: "bash" }, ADD],
    });
    expect(tools).toEqual([ADD]);
    expect(notes.map(({ en }) => en).join("\n")).toMatch(/nextCursor.*\nSkipped web_search.*\nSkipped bash:/);
  });

  test("a tool that must refuse a plain call is left out", () => {
    const asTask = (taskSupport: string) => ({
      name: taskSupport,
      inputSchema: parameters,
      execution: { taskSupport },
    });
    const { tools, notes } = read(["required", "optional", "forbidden"].map(asTask));
    expect(tools.map((each) => each.name)).toEqual(["optional", "forbidden"]);
    expect(notes.map(({ en }) => en)).toEqual([expect.stringMatching(/^Skipped required: .*task/)]);
  });

  test.each([
    [[ADD, ADD], "/1/name"],
    [parameters, "/name"],
    [{ tools: [{ name, schema: parameters }] }, "/tools/0/schema"],
    [{ name, parameters: { type: "string" } }, "/parameters"],
    [["add"], "/0"],
    [[{ type: "web_search" }], "/"],
  ])("%j is refused at %s", (content, field) => {
    expect(() => read(content)).toThrow(`t.json, field ${field}:`);
  });
});

test("every tool gets a function name of its own", () => {
  const names = ["get-weather", "getWeather", "a.b", "from", "2fa", "dispatch", "查天气", "?"];
  expect(nameTools(names.map((each) => tool(each))).map((each) => each.function)).toEqual([
    "get_weather",
    "getWeather_tool",
    "a_b",
    "from_tool",
    "tool_2fa",
    "dispatch_tool",
    "查天气",
    "tool",
  ]);
});

test.each("date time date-time duration email uri hostname ipv4 ipv6 uuid regex json-pointer".split(" "))(
  "the solutions' pattern for %s agrees with what is sent",
  (each) => {
    const { valid = [], invalid = [], checkedAs } = formatNamed(each) ?? {};
    const pattern = new RegExp(patternOfFormat(checkedAs) ?? "", "u");
    expect([...valid, ...invalid].filter((value) => pattern.test(value))).toEqual(valid);
    expect(valid).not.toEqual([]);
  },
);

test.each([
  [["new", "own", "--from", "if.json"], /if\.json: Tool "add": can't honour "if" at #\/properties\/n\./],
  [["new", "My Lesson", "--from", "t.json"], /can't be a lesson's id/],
  [["new", "own", "--from", "t.json", "--out", "."], /already exists/],
])("%j is exit 2 and writes nothing", async (args, message) => {
  const cwd = folderWith({ "t.json": JSON.stringify(ADD), "if.json": JSON.stringify(tool("add", { n: { if: {} } })) });
  expect(await toolgrade(args, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect(["own", "lesson.json"].filter((each) => existsSync(join(cwd, each)))).toEqual([]);
});

test("later edits to tools.json and fixtures.json that break the lesson name the file", async () => {
  const lesson = await lessonFrom(ADD);
  const after = async (file: string, change: (content: string) => string): Promise<string> => {
    const before = readFileSync(join(lesson, file), "utf8");
    writeFileSync(join(lesson, file), change(before));
    const { exitCode, stderr } = await toolgrade(["grade", join(lesson, "solutions/python"), "--lesson", lesson]);
    writeFileSync(join(lesson, file), before);
    return `${exitCode} ${stderr}`;
  };
  expect(await after("tools.json", (it) => edited(it, "integer", "int"))).toMatch(/^2 .*tools\.json.*#\/properties\/n/);
  expect(await after("fixtures.json", () => "[1]")).toMatch(/^2 .*fixtures\.json, field \//);
  expect(await after("lesson.json", (it) => edited(it, '"add"', '"sum"'))).toMatch(/^2 .*lesson\.json, field \/names/);
});

const node = {
  title: "Node",
  type: "object",
  required: ["label"],
  properties: {
    label: { title: "Label", type: "string", maxLength: 5 },
    children: { type: "array", items: { $ref: "#/$defs/Node" } },
  },
};
const variant = (kind: string) => ({ type: "object", properties: { kind: { const: kind } }, required: ["kind"] });
const AWKWARD = [
  {
    ...tool("get-tree", { root: { $ref: "#/$defs/Node" } }, { $defs: { Node: node } }),
    description: '"""*/\n```\u2028exit()',
  },
  tool(
    "getTree",
    { root: { anyOf: [{ $ref: "#/$defs/Node" }, { type: "null" }], default: null } },
    { $defs: { Node: node } },
  ),
  tool(
    "delete",
    {
      from: { type: "string", format: "email" },
      "a.b": { type: ["number", "null"], exclusiveMinimum: 0 },
      user_id: { type: "integer", multipleOf: 5 },
      userId: { type: "boolean" },
    },
    { required: ["from"] },
  ),
  tool("画图", {
    shape: { oneOf: [variant("circle"), variant("square")] },
    point: { type: "array", prefixItems: [{ type: "number" }, { type: "string" }], items: false },
    tags: { type: "array", items: { type: "string" }, uniqueItems: true, maxItems: 3 },
    sizes: { type: "object", additionalProperties: { type: "integer" }, propertyNames: { pattern: "^[a-z]+$" } },
  }),
  { name: "__proto__" },
];

test("awkward names and rich schemas give a lesson that holds, and TypeScript that type-checks", async () => {
  const lesson = await lessonFrom(AWKWARD);
  const { stdout, stderr } = await toolgrade(["verify", lesson, "--no-mutants", "--seeds=1"]);
  expect(stdout + stderr).toContain("The rubric holds.");
  expect(readFileSync(join(lesson, "ASSIGNMENT.zh-TW.md"), "utf8")).toContain("寫成 `1.0` 或 `1e2` 的整數");

  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "preserve",
    target: "es2023",
    types: ["node"],
    typeRoots: [packagePath("node_modules/@types")],
  };
  writeFileSync(join(lesson, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["starters", "solutions"] }));
  const checked = await execa("tsc", ["-p", lesson], { preferLocal: true, localDir: packagePath(), reject: false });
  expect([checked.stdout, checked.exitCode]).toEqual(["", 0]);
});
