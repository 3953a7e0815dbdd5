// What an MCP lesson's files have in common in both languages.

export const STAND_INS = [
  "Keep the tools' names: the grader watches these functions, and may put stand-ins in place of their bodies.",
  "请不要改动工具的名称：评分器会观察这些函数，还可能用替身代替它们的函数体。",
];

export const ANY_NAME = "What a server says of its own name and version is not judged.";
