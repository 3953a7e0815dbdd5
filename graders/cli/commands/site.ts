import type { Command } from "commander";
import { visible } from "../../base/visible.ts";
import { type CourseFlags, chosenLang, configOf, example, wholeNumber, withLessonOptions } from "../options.ts";

interface SiteFlags extends CourseFlags {
  readonly serve?: boolean;
  readonly port: number;
}

export function addSite(program: Command): void {
  withLessonOptions(program.command("site"))
    .description("write a static site on which students read, write and grade, with nothing installed")
    .argument("<dir>", "a new or empty folder, or that of an earlier site")
    .option("--serve", "then serve it on 127.0.0.1")
    .option("--port <n>", "for --serve", wholeNumber, 8410)
    .addHelpText("after", example("site public", "site public --lesson time-tool --serve"))
    .action(async (folder: string, flags: SiteFlags) => {
      const [{ writeSite }, { serveSite }, { publicCodeNotes }] = await Promise.all([
        import("../../site/write-site.ts"),
        import("../../site/serve.ts"),
        import("../../handout/assignment-copy.ts"),
      ]);
      const lessons = await writeSite(folder, configOf(flags), flags);
      const notes = lessons.flatMap(publicCodeNotes).map((note) => note[chosenLang(flags)]);
      const written = `${folder}: ${lessons.map(({ manifest }) => manifest.id).join(", ")}`;
      const address = flags.serve ? [await serveSite(folder, flags.port)] : [];
      process.stdout.write(`${[written, ...notes, ...address].map(visible).join("\n")}\n`);
    });
}
