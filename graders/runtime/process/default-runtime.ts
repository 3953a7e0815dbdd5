import { posix } from "node:path";
import type { Runtime } from "../hosted/runtime.ts";
import { asHostLine, hostCommand } from "./hosts.ts";
import { launch } from "./launch.ts";
import { createWorkspace } from "./workspace.ts";

/** Hosts are processes of this machine, in a sandbox if the settings have one. */
export const defaultRuntime = (): Runtime => ({
  name: "process",
  slowness: 1,
  lackFor: () => undefined,
  stage(program, settings) {
    const { sandbox, copyAlone, nodeModules } = settings;
    const workspace = createWorkspace(program, program.overlay, settings.temporaryFolder);
    return {
      places: { nodeModules, origin: sandbox || copyAlone ? undefined : program.root },
      remove: workspace.remove,
      async start() {
        const command = await hostCommand(program.language, settings, sandbox !== undefined);
        return asHostLine(launch({ ...command, cwd: posix.dirname(program.runs) }, workspace, sandbox));
      },
    };
  },
});
