// Uses the built grader as people on Windows do. It needs no native package, so it also runs under Wine.
// Its arguments name the parts to run, by default all.
import { rm } from "node:fs/promises";
import { after, describe } from "node:test";
import { instructors } from "./instructors.mjs";
import { lessons } from "./lessons.mjs";
import { processes } from "./processes.mjs";
import { students } from "./students.mjs";
import { home, unspaced } from "./support.mjs";

const chosen = process.argv.slice(2);
describe(`Node ${process.versions.node}`, { concurrency: 2 }, () => {
  for (const part of [students, instructors, processes, lessons]) {
    if (chosen.length === 0 || chosen.includes(part.name)) part();
  }
  after(() => Promise.all([home, unspaced].map((each) => rm(each, { recursive: true, force: true, maxRetries: 10 }))));
});
