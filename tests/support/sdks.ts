import { packagePath } from "../../graders/base/package.ts";

/** A Python that has `openai` and `mcp`. */
export const SDK_PYTHON = process.env.TOOLGRADE_TEST_SDK_PYTHON;

export const SDKS = { python: SDK_PYTHON, nodeModules: packagePath("node_modules") };

export const SDK_FLAGS = ["--node-modules", SDKS.nodeModules, ...(SDK_PYTHON ? ["--python", SDK_PYTHON] : [])];
