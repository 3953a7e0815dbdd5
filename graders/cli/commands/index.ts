import type { Command } from "commander";
import { addBatch } from "./batch.ts";
import { addDoctor } from "./doctor.ts";
import { addExplain } from "./explain.ts";
import { addExport } from "./export.ts";
import { addGrade } from "./grade.ts";
import { addInit } from "./init.ts";
import { addLessons } from "./lessons.ts";
import { addMerge } from "./merge.ts";
import { addNew } from "./new.ts";
import { addRehearse } from "./rehearse.ts";
import { addReview } from "./review.ts";
import { addSite } from "./site.ts";
import { addTry } from "./try.ts";
import { addVerify } from "./verify.ts";

/** Each only declares its flags. What a command needs in order to run is imported when it runs. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  addGrade,
  addTry,
  addRehearse,
  addExplain,
  addLessons,
  addBatch,
  addMerge,
  addReview,
  addInit,
  addSite,
  addNew,
  addExport,
  addVerify,
  addDoctor,
];
