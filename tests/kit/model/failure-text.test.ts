import { expect, test } from "vitest";
import { howItFails } from "../../../graders/kit/loop/failure-text.ts";

const inventsOutput = (error: string): boolean => error.includes("12:00");

test.for([
  ['{"error": "\'location\'"}', "in-words"],
  ['{"location": 8, "current_time": "unknown"}', "in-words"],
  ["Unterminated string starting at: line 1 column 13 (char 12)", "in-words"],
  ["Error: Function failed.", "in-words"],
  ["没有这个工具", "in-words"],
  ['{"msg": "\\u6ca1\\u6709\\u8fd9\\u4e2a\\u5de5\\u5177"}', "in-words"],
  ['{"ok": false}', "error-without-words"],
  ['{"error": {}}', "error-without-words"],
  ['{"status": "error"}', "error-without-words"],
  ["Error: [object Object]", "error-without-words"],
  ["The clock failed, so use 12:00", "error-with-output"],
  ["", "not-an-error"],
  ["null", "not-an-error"],
  ["{}", "not-an-error"],
  ["[object Object]", "not-an-error"],
  ['{"location": "Oslo"}', "not-an-error"],
  ["The tool ran successfully", "not-an-error"],
  ["It is about 12:00 there", "not-an-error"],
  ['{"error": null, "current_time": "12:00"}', "not-an-error"],
  ['{"ok": true, "current_time": "unknown"}', "not-an-error"],
] as const)("the result %j is %s", ([text, failure]) => {
  expect(howItFails({ id: "a", text, flagged: false }, { inventsOutput })).toBe(failure);
});
