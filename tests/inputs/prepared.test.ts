import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { compiledFiles } from "../../graders/grade/rubric.ts";
import { FIXED_SEED, type Prepared, takePrepared } from "../../graders/inputs/prepared.ts";
import { requestSpace } from "../../graders/inputs/request-space.ts";
import type { RequestSpace } from "../../graders/inputs/types.ts";

function listsOf(space: RequestSpace) {
  return [...space.valid(FIXED_SEED), ...space.malformed(FIXED_SEED)].map(({ shrinks, ...request }) => {
    const [simpler] = shrinks();
    return { ...request, simpler: simpler?.raw };
  });
}

test.for(["time-tool", "order-tools", "mcp-server"])("%s's built requests are those that it would draw", (lesson) => {
  const prepared: Prepared = JSON.parse(readFileSync(packagePath(compiledFiles(lesson)[1]), "utf8"));
  takePrepared(prepared);
  expect(Object.keys(prepared)).toHaveLength(1);
  const [tools, vocabulary] = JSON.parse(Object.keys(prepared)[0] as string);
  // No list is prepared for a vocabulary with a key that means nothing.
  const drawn = requestSpace(tools, { ...vocabulary, unprepared: true });
  expect(listsOf(requestSpace(tools, vocabulary))).toEqual(listsOf(drawn));
});

test("a prepared list serves only its own tools, and only the fixed seed", () => {
  const tool = (name: string) => [{ name, description: "", parameters: { type: "object" } }] as never;
  takePrepared({ [JSON.stringify([tool("kept"), {}])]: { kinds: [], malformed: [], valid: [] } });
  expect(requestSpace(tool("kept")).malformed(FIXED_SEED)).toEqual([]);
  expect(requestSpace(tool("kept")).malformed(FIXED_SEED + 1)).not.toEqual([]);
  expect(requestSpace(tool("other")).malformed(FIXED_SEED)).not.toEqual([]);
});
