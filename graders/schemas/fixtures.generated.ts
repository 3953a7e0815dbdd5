// Generated from fixtures.schema.json by `npm run generate`.

/**
 * A lesson's fixtures.json, where it is more than a list of requests.
 */
export interface FixturesFile {
  $schema?: string;
  formatVersion: 1;
  /**
   * Single calls, each on a fresh load.
   */
  examples: StatedCall[];
  /**
   * Calls that build on each other.
   */
  sequences?: Sequence[];
  files?: StartingFiles;
  /**
   * A server may list tools besides the lesson's.
   */
  extraTools?: boolean;
}
export interface StatedCall {
  name: string;
  /**
   * In a sequence, {"$result": "/0/id"} stands for the field id of the first step's result.
   */
  arguments: {
    [k: string]: unknown;
  };
  /**
   * What the tool must return. An object may have more fields.
   */
  result?: unknown;
  /**
   * A text that the result must hold.
   */
  contains?: string;
  /**
   * Whether the call must end in an error, or must succeed.
   */
  fails?: boolean;
}
export interface Sequence {
  /**
   * @minItems 1
   */
  steps: [StatedCall, ...StatedCall[]];
  files?: StartingFiles;
}
/**
 * Texts that the program finds in its folder, by relative path.
 */
export interface StartingFiles {
  [k: string]: string;
}
