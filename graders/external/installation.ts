// A private copy of a program, built once and then started as often as checks ask.
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, posix } from "node:path";
import { isLinked, resolvingIn } from "../runtime/javascript/packages.ts";
import { type Command, launch, type StudentProcess } from "../runtime/process/launch.ts";
import { createWorkspace, type Workspace } from "../runtime/process/workspace.ts";
import { SANDBOX_LIMITS } from "../runtime/sandbox/limits.ts";
import type { RunSettings } from "../runtime/settings.ts";
import type { Submission } from "../runtime/submission/submission.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";
import { commandOf, NOT_FOUND, noToolchain } from "./toolchain.ts";
import { Watched } from "./watched.ts";

/** Why a program never got as far as its first request, with what it or its compiler said. */
export interface Setback {
  readonly stage: "build" | "start";
  readonly how: "failed" | "timed-out";
  readonly said: string;
}

const BUILD_SECONDS = 120;
const MOST_SAID = 2000;

// A sandbox's files end with it, so a build hands its own out as an archive. Only another sandbox ever unpacks that.
const PACK = '"$@" >&2 && exec tar -cPf - .';
const PACK_WITH_CACHE = `mkdir -p "$HOME/.cache" && ${PACK} "$HOME/.cache"`;
const UNPACK = 'tar -xPf "$1" && shift && exec "$@"';
const LINK_PACKAGES = 'at="$TMPDIR/../node_modules"; [ -e "$at" ] || ln -s "$1" "$at"; shift; exec "$@"';

export class Installation {
  readonly #kind: ProgramKind;
  readonly #settings: RunSettings;
  readonly #workspace: Workspace;
  readonly #cwd: string;
  readonly #env: Command["env"];
  #archive: string | undefined;

  /** `file` is the one that marks the program. Commands run in its folder. */
  constructor(submission: Submission, file: string, kind: ProgramKind, settings: RunSettings) {
    this.#kind = kind;
    this.#settings = settings;
    this.#cwd = posix.dirname(file);
    this.#workspace = createWorkspace(submission, settings.overlay, settings.temporaryFolder);
    const isAlone = settings.sandbox || settings.copyAlone;
    const packages = settings.nodeModules ?? (!isAlone && join(submission.root, this.#cwd, "node_modules"));
    const isOutOfReach = packages && existsSync(packages) && !isLinked(this.#beside("node_modules"), packages);
    this.#env = isOutOfReach ? resolvingIn(packages) : {};
  }

  async build(): Promise<Setback | undefined> {
    const { build, command, buildSeconds = BUILD_SECONDS } = this.#kind;
    const { sandbox, timeScale = 1, onTimeOut } = this.#settings;
    if (!build) return undefined;
    // A command such as `go run .` asks the compiler again, which is quick only with its cache.
    const script = command[0] === build[0] ? PACK_WITH_CACHE : PACK;
    const plain = await this.#commandOf(build);
    const watched = this.#launch(sandbox ? inShell(script, [], plain) : plain);
    const { process } = watched;
    const chunks: Buffer[] = [];
    let room = sandbox ? SANDBOX_LIMITS.scratchMegabytes * 2 ** 20 : MOST_SAID;
    process.input.end();
    process.output.on("data", (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk);
      room -= chunk.length;
    });
    const ending = await watched.within(buildSeconds * timeScale, new Promise<never>(() => {})).finally(process.kill);
    if (ending === "timed-out") onTimeOut?.();
    if (ending === "timed-out" || process.exitCode() !== 0)
      return this.setback("build", ending, process, sandbox ? "" : Buffer.concat(chunks).toString());
    if (sandbox) {
      this.#archive = this.#beside("built.tar");
      writeFileSync(this.#archive, Buffer.concat(chunks));
      chmodSync(this.#archive, 0o644);
    }
    return undefined;
  }

  async start(): Promise<Watched> {
    const command = await this.#commandOf(this.#kind.command);
    return this.#launch(this.#archive === undefined ? command : inShell(UNPACK, [this.#archive], command));
  }

  /** It throws where it was the instructor's toolchain that could not run. */
  setback(stage: Setback["stage"], ending: "timed-out" | "crashed", process: StudentProcess, printed = ""): Setback {
    // The private copy's name would make two runs differ.
    const said = `${printed}${process.complaints()}`.replaceAll(join(this.#workspace.files, "/"), "").trim();
    const [word = ""] = (stage === "build" && this.#kind.build) || this.#kind.command;
    const isStudents = /[\\/]/.test(word) && !isAbsolute(word);
    if (process.exitCode() === NOT_FOUND && !isStudents) throw noToolchain(said.split("\n").at(-1) || word);
    return { stage, how: ending === "crashed" ? "failed" : ending, said: said.slice(0, MOST_SAID) };
  }

  remove(): void {
    this.#workspace.remove();
  }

  async #commandOf(words: readonly string[]): Promise<Command> {
    const { sandbox, nodeModules } = this.#settings;
    const command = await commandOf(words, this.#kind, this.#cwd, this.#settings);
    return sandbox && nodeModules && command.runtime === "node"
      ? inShell(LINK_PACKAGES, [nodeModules], command)
      : { ...command, env: { ...this.#env, ...command.env } };
  }

  #launch(command: Command): Watched {
    const { sandbox, signal } = this.#settings;
    signal?.throwIfAborted();
    return new Watched(launch(command, this.#workspace, sandbox), signal);
  }

  #beside(name: string): string {
    return join(dirname(this.#workspace.files), name);
  }
}

/** The script is given `paths`, which the sandbox shows, and then the command. */
function inShell(script: string, paths: readonly string[], command: Command): Command {
  const args = ["-c", script, "sh", ...paths, command.program, ...command.args];
  return { ...command, program: "/bin/sh", args, needs: [...command.needs, ...paths] };
}
