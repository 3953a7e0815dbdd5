import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { chaoxing } from "./chaoxing.ts";
import { gitClones } from "./git-clones.ts";
import { gradescope } from "./gradescope.ts";
import type { Layout } from "./layout.ts";
import { moodle } from "./moodle.ts";

/** Tried in order, the most distinctive first. A download that fits none is a plain folder. */
export const LAYOUTS: readonly Layout[] = [gradescope, moodle, brightspace, blackboard, canvas, chaoxing, gitClones];
