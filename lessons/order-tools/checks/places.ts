// A write that should not have been made is shown where it was made, and not where it is reported.
import { type Flaw, type Grading, placed } from "toolgrade/kit";

const CANCELS = /\.cancel\(/;
const READS = /\b(store|db)\.get\(/;

export function withPlace(flaw: Flaw, grading: Grading): Flaw {
  const isWrite = /^(cancels-|tries-to-cancel-|accepts-changed-order$)/.test(flaw.mistake);
  const signs = isWrite ? [CANCELS] : flaw.mistake === "calls-store-before-checking" ? [READS] : [];
  return placed(flaw, grading, signs);
}
