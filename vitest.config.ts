import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These start a browser, pack and install the grader, or keep every core busy. They are `npm run test:system`. */
const SYSTEM = [
  "tests/{site,platforms,handout}/**/*.test.ts",
  "tests/**/{browser,installed,package,repository,contained,hostile}.test.ts",
];
/** The others share their worker's modules, which a mock would not reach. */
const MOCKING = ["tests/classroom/download/unpack.test.ts"];

export default defineConfig({
  resolve: { alias: { "toolgrade/kit": fileURLToPath(new URL("graders/kit/index.ts", import.meta.url)) } },
  test: {
    projects: [
      { name: "grader", include: ["tests/**/*.test.ts"], exclude: [...SYSTEM, ...MOCKING] },
      { name: "grader:mocking", include: MOCKING, isolate: true },
      { name: "system", include: SYSTEM },
    ].map((test) => ({ extends: true, test })),
    globalSetup: "tests/support/global-setup.ts",
    isolate: false,
    unstubEnvs: true,
    // Vitest's default leaves a core free. A worker mostly waits for other processes, so there is one to spare instead.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
