// Generated from config.schema.json by `npm run generate`.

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
  /**
   * Kinds of submission that are allowed besides Python and JavaScript source. A course's list takes the place of its lesson's.
   */
  programs?: ProgramKind[];
  /**
   * Points by check id, in place of the lesson's. "off" switches a check off.
   */
  weights?: {
    [k: string]: "off" | number;
  };
  /**
   * Packages that the course allows besides the lesson's, as they are imported. Where one is not installed, work that needs it gets no score.
   */
  packages?: string[];
  /**
   * Multiplies every time limit, for slow machines.
   */
  timeScale?: number;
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
