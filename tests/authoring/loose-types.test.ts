import { expect, test } from "vitest";
import { readDefinitions } from "../../graders/authoring/new/definitions.ts";

test("dict, float, tuple and any are read as what they mean, at any depth, and only as types", () => {
  const properties = {
    type: { type: "string", enum: ["dict"], default: "dict" },
    at: { type: "tuple", items: { type: ["float", "null"] } },
    more: { type: "dict", properties: { note: { type: "any", description: "Anything." } } },
  };
  const { tools, notes } = readDefinitions("tools.json", { name: "plot", parameters: { type: "dict", properties } });
  expect(tools[0]?.parameters).toEqual({
    type: "object",
    properties: {
      type: properties.type,
      at: { type: "array", items: { type: ["number", "null"] } },
      more: { type: "object", properties: { note: { description: "Anything." } } },
    },
  });
  expect(notes[0]?.en).toContain("dict → object, tuple → array, float → number, any → {}");
});
