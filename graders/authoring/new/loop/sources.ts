// What a loop lesson's files have in common in both languages.

export const ANY_LIMIT = "Any limit from 5 to 50 requests keeps the rules.";
export const ANY_KEY = "The scripted model takes any key that is not empty.";
export const ANY_WORDS = "An error may be worded freely, and this one still says what went wrong.";
export const ANY_ENDING = "After the cut-off a program may return anything but a tool's output.";
export const FAILS_LATER = "The next step then fails, with the same effect.";

export const NO_MODEL =
  "Run this file with `npm start`, which provides the model. 请用 `npm start` 运行，模型由它提供。";

export const comment = (mark: string, ...lines: string[]): string => lines.map((line) => `${mark} ${line}`).join("\n");

export const header = (install: string): string[] => [
  `Read ASSIGNMENT.md, run \`${install}\`, do the TODOs in order, and run \`npm run grade\` after each.`,
  `请先读 ASSIGNMENT.md，运行 \`${install}\`，再按顺序完成各个 TODO，每完成一个就运行 \`npm run grade\`。`,
];
export const CLIENT = [
  "The grader sets the address, the key and the model's name. You need no account.",
  "地址、密钥和模型名都由评分器设置，不需要任何账号。",
];
export const DESCRIBE = [
  "TODO 1: describe each tool to the model. ASSIGNMENT.md has their definitions.",
  "TODO 1：向模型描述每个工具。它们的定义见 ASSIGNMENT.md。",
];
export const TODOS = [
  "TODO 2: send the question and TOOLS to the model. If its reply has no tool call, return its text.",
  "TODO 2：把问题和 TOOLS 发给模型。如果回复里没有工具调用，就返回它的文字。",
  "TODO 3: otherwise run each call, add the reply and the results to the messages, and ask again.",
  "TODO 3：否则运行每个调用，把这条回复和各个结果加入消息列表，再次请求模型。",
  "TODO 4: when a call can't succeed, tell the model why. Put a limit on the rounds.",
  "TODO 4：调用无法成功时，把原因告诉模型。给轮数设一个上限。",
];
