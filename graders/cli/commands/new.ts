import { type Command, Option } from "commander";
import type { KindName } from "../../authoring/new/new-lesson.ts";
import { visible } from "../../base/visible.ts";
import { type CourseFlags, chosenLang, example, langOption } from "../options.ts";

interface NewFlags extends Pick<CourseFlags, "lang"> {
  readonly from?: string;
  readonly fromServer?: boolean;
  readonly kind: KindName;
  readonly out?: string;
}

/** What students write in each. */
const KINDS: Record<KindName, string> = {
  dispatcher: "checks and runs one request",
  loop: "an agent that serves a scripted model's calls",
  mcp: "an MCP server",
};

export function addNew(program: Command): void {
  program
    .command("new")
    .description("write a lesson for your own tools")
    .argument("<id>", "the lesson's id: lower-case letters, digits, - and _")
    .argument("[command...]", "after --from-server and --: what starts the server")
    .option("--from <file>", "JSON tool definitions: OpenAI's, Anthropic's, or an MCP tools/list result")
    .addOption(new Option("--from-server", "read the tools from an MCP server on stdio").conflicts("from"))
    .addOption(
      new Option(
        "--kind <kind>",
        `what students write: ${Object.entries(KINDS)
          .map(([kind, what]) => `${kind} (${what})`)
          .join(", ")}`,
      )
        .choices(Object.keys(KINDS))
        .default("dispatcher"),
    )
    .option("--out <dir>", "the lesson's folder (default: ./<id>)")
    .addOption(langOption())
    .addHelpText(
      "after",
      example(
        "new weather --from tools.json",
        "new travel --kind loop --from tools.json",
        "new notes --kind mcp --from-server -- node server.js",
      ),
    )
    .action(writeLesson);
}

async function writeLesson(id: string, server: string[], flags: NewFlags, command: Command): Promise<void> {
  if (flags.fromServer ? server.length === 0 : flags.from === undefined || server.length > 0)
    command.error("error: give either '--from <file>', or '--from-server -- <command...>'");
  const { newLesson } = await import("../../authoring/new/new-lesson.ts");
  const lines = await newLesson(id, flags.from ?? server, flags.out ?? id, flags.kind);
  for (const line of lines) process.stdout.write(`${visible(line[chosenLang(flags)])}\n`);
}
