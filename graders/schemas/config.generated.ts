// Generated from config.schema.json by `npm run generate`.

/**
 * Kinds of submission that are allowed besides Python and JavaScript source. A course's list takes the place of its lesson's.
 */
export type ProgramKinds = ProgramKind[];

/**
 * A course's toolgrade.json. Flags override it, and its paths are relative to it.
 */
export interface Config {
  $schema?: string;
  /**
   * Default 1.
   */
  formatVersion?: 1;
  /**
   * A built-in lesson's id, or a lesson's folder.
   */
  lesson?: string;
  /**
   * A course of several lessons, in the order of the term. It takes the place of `lesson` and `weights`.
   *
   * @minItems 1
   */
  assignments?: [AssignmentConfig, ...AssignmentConfig[]];
  /**
   * An IANA name, such as Asia/Shanghai. Times without an offset are read in it.
   */
  timeZone?: string;
  /**
   * The language of the messages.
   */
  lang?: "en" | "zh-CN" | "zh-TW";
  /**
   * The Python interpreter: a command or a path.
   */
  python?: string;
  /**
   * A node_modules folder whose packages submissions may import.
   */
  nodeModules?: string;
  programs?: ProgramKinds;
  weights?: Weights;
  /**
   * Packages that the course allows besides the lesson's, as they are imported. Where one is not installed, work that needs it gets no score.
   */
  packages?: string[];
  /**
   * Multiplies every time limit, for slow machines.
   */
  timeScale?: number;
}
export interface AssignmentConfig {
  /**
   * A built-in lesson's id, or a lesson's folder. The lesson's id names the assignment.
   */
  lesson: string;
  /**
   * Such as 2026-10-05T23:59:00+08:00. The offset may be left out where the course has a timeZone.
   */
  due?: string;
  late?: LateRule;
  /**
   * Its column in an LMS's gradebook.
   */
  column?: string;
  /**
   * Its weight in the term's total. Default 1.
   */
  share?: number;
  weights?: Weights;
  programs?: ProgramKinds;
  /**
   * A .json or .ts file of checks to add to the lesson's. Students get it.
   */
  checks?: string;
  /**
   * The ids of checks that count in the grade, and that students' own runs neither run nor show.
   */
  hidden?: string[];
  /**
   * A .json or .ts file of hidden checks to add to the lesson's. Students never get it.
   */
  hiddenChecks?: string;
  /**
   * In the students' copy, in place of hiddenChecks: what those are worth. `init` writes it.
   */
  hiddenPoints?: number;
  /**
   * Points that a person gives. They add to the maximum.
   */
  manual?: ManualItem[];
}
/**
 * Without it, late work is only marked.
 */
export interface LateRule {
  /**
   * The share of the score that each day begun costs. Default 0.
   */
  percentPerDay?: number;
  /**
   * Default 0.
   */
  graceMinutes?: number;
  /**
   * Work that is later than this scores 0.
   */
  maxDays?: number;
}
/**
 * Points by check id, in place of the lesson's. "off" switches a check off.
 */
export interface Weights {
  [k: string]: "off" | number;
}
export interface ProgramKind {
  /**
   * JSON lines, or an MCP server. Both use standard input and output.
   */
  protocol: "lines" | "mcp";
  /**
   * The name of the file that marks this kind. Commands run in its folder.
   */
  file: string;
  /**
   * The program and its arguments. No shell reads them.
   *
   * @minItems 1
   */
  command: [string, ...string[]];
  /**
   * A command that is run once, first.
   *
   * @minItems 1
   */
  build?: [string, ...string[]];
  /**
   * Default 120.
   */
  buildSeconds?: number;
  /**
   * Folders that the sandbox shows. Each, and its bin, is searched for commands first.
   */
  toolchain?: string[];
  /**
   * Environment variables for both commands.
   */
  env?: {
    [k: string]: string;
  };
}
export interface ManualItem {
  /**
   * Its column in an overrides file.
   */
  id: string;
  title: string;
  points: number;
}
