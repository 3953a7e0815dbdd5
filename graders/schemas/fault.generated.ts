// Generated from fault.schema.json by `npm run generate`.

/**
 * The fault.json beside a wrong submission in a lesson's faults/.
 */
export interface Fault {
  $schema?: string;
  /**
   * Ids of checks, all of which fail.
   *
   * @minItems 1
   */
  fails: [string, ...string[]];
  /**
   * What is wrong with it.
   */
  why: string;
  /**
   * The words of ASSIGNMENT.md that state the rule which it breaks.
   */
  rule?: string;
}
