// Generated from manifest.schema.json by `npm run generate`.

/**
 * Text for students: a plain string, or one for each language. English stands in for a language that is left out.
 */
export type Wording =
  | string
  | {
      en: string;
      "zh-CN"?: string;
      "zh-TW"?: string;
    };
export type Need = "instant" | "tool" | "marker" | "script" | "driver" | "threads";

/**
 * A lesson's lesson.json.
 */
export interface Manifest {
  $schema?: string;
  formatVersion: 1;
  id: string;
  title: Wording;
  /**
   * The name of the student's main file, without its ending.
   */
  entry: string;
  /**
   * The top-level names that a submission defines. The first marks the entry, and nothing is graded without it.
   *
   * @minItems 1
   */
  names: [ContractName, ...ContractName[]];
  /**
   * The work is a server that speaks this protocol on standard input and output, and is run as a script.
   */
  serves?: "mcp";
  /**
   * The packages that the assignment allows, as they are imported. Where one is not installed, work that imports it is not graded.
   */
  packages?: string[];
  /**
   * The files and folders of the lesson that `init` and `export` give to students, besides lesson.json. Without it they give all but solutions/ and faults/, and warn.
   */
  handOut?: string[];
  /**
   * The checks, under their headings, in the order of the report.
   *
   * @minItems 1
   */
  groups: [CheckGroup, ...CheckGroup[]];
  /**
   * Kinds of submission that are allowed besides Python and JavaScript source. A course's list takes the place of its lesson's.
   */
  programs?: ProgramKind[];
  limits?: {
    /**
     * For one top-level statement. Default 5.
     */
    loadSeconds?: number;
    /**
     * For one request. Default 2.
     */
    callSeconds?: number;
    /**
     * For one of the lesson's own checks. Past it the lesson counts as broken. By default it is a minute more than a submission may take.
     */
    checkSeconds?: number;
    /**
     * A longer limit for one request, by the name of its tool.
     */
    toolSeconds?: {
      [k: string]: number;
    };
  };
}
export interface ContractName {
  name: string;
  /**
   * A function is anything callable, a class too. A tool is a function whose body the grader watches. An instant is a datetime or Date that the grader sets.
   */
  kind: "function" | "tool" | "instant";
}
export interface CheckGroup {
  title: Wording;
  /**
   * @minItems 1
   */
  checks: [CheckSpec, ...CheckSpec[]];
}
export interface CheckSpec {
  id: string;
  points: number;
  title: Wording;
  why: Wording;
  /**
   * The checks whose plainest case must work before this one means anything. Until then it is blocked. A list inside the list asks for any one of its checks.
   */
  after?: (string | [string, ...string[]])[];
  /**
   * The top-level names, besides the first, without which it is blocked.
   */
  names?: string[];
  /**
   * What it needs of the runtime. For a program that can't offer that, it is skipped. An empty list says that requests and answers are enough.
   */
  needs?: Need[];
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
