import { posix } from "node:path";
import type { Runtime, Stage, StagedProgram } from "../hosted/runtime.ts";
import type { RunSettings } from "../settings.ts";
import { asHostLine, hostCommand } from "./hosts.ts";
import { launch } from "./launch.ts";
import { createWorkspace, type Workspace } from "./workspace.ts";

/** Hosts are processes of this machine, in a sandbox if the settings have one. */
export const defaultRuntime = (): Runtime => ({
  name: "process",
  slowness: 1,
  lackFor: () => undefined,
  stage: (program, settings) =>
    stageIn(createWorkspace(program, program.overlay, settings.temporaryFolder), program, settings),
});

export function stageIn(workspace: Workspace, program: Omit<StagedProgram, "overlay">, settings: RunSettings): Stage {
  const { sandbox, copyAlone, nodeModules } = settings;
  return {
    places: { nodeModules, origin: sandbox || copyAlone ? undefined : program.root },
    remove: workspace.remove,
    async start() {
      const command = await hostCommand(program.language, settings, sandbox !== undefined);
      return asHostLine(launch({ ...command, cwd: posix.dirname(program.runs) }, workspace, sandbox));
    },
  };
}
