import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "toolgrade/kit": fileURLToPath(new URL("graders/kit/index.ts", import.meta.url)) } },
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/global-setup.ts",
    // Vitest's default leaves a core free. A worker mostly waits for other processes, so there is one to spare instead.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
