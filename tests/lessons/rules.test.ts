// Every sentence of an assignment that states a rule is quoted by a known fault. `verify` shows each fault caught.
import { readFileSync } from "node:fs";
import { marked } from "marked";
import { expect, test } from "vitest";
import { knownFaults } from "../../graders/authoring/faults/known-faults.ts";
import { holdsWords } from "../../graders/authoring/verify/assignment.ts";
import { packagePath } from "../../graders/base/package.ts";
import { builtInLessonIds, openLesson } from "../../graders/lesson/lesson.ts";
import { NOT_RULES } from "./not-rules.ts";

/** Those of the paragraphs, lists and tables' cells between the first section's heading and the points table. */
function sentencesOf(assignment: string): string[] {
  const blocks: string[] = [];
  const body = assignment.slice(assignment.indexOf("\n## "), assignment.indexOf("<!-- points -->"));
  marked.walkTokens(marked.lexer(body), (token) => {
    if (token.type === "paragraph") blocks.push(token.text);
    if (token.type === "list_item" && token.tokens?.[0]?.type === "text") blocks.push(token.tokens[0].text);
    if (token.type === "table") for (const row of token.rows) blocks.push(row.at(-1).text);
  });
  return blocks.flatMap((block) => block.replace(/\s+/g, " ").split(/(?<=\.\**) /));
}

test.for(builtInLessonIds())("%s has a fault for each rule", (id) => {
  const sentences = sentencesOf(readFileSync(packagePath("lessons", id, "ASSIGNMENT.md"), "utf8"));
  const rules = knownFaults(openLesson(id)).flatMap((fault) => fault.rules);
  const unquoted = sentences.filter((sentence) => !rules.some((words) => holdsWords(sentence, words)));
  const others = NOT_RULES[id] ?? [];
  expect(unquoted.filter((sentence) => !others.some((words) => holdsWords(sentence, words)))).toEqual([]);
  expect(others.filter((words) => unquoted.filter((sentence) => holdsWords(sentence, words)).length !== 1)).toEqual([]);
});
