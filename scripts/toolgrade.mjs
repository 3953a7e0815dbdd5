// `npm run toolgrade -- COMMAND` in a checkout: builds what is needed, then becomes the command.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt, root } from "./checkout.mjs";

await ensureBuilt();
// npm has moved to the project's root, but the user's paths start where they were.
process.chdir(process.env.INIT_CWD ?? ".");
await import(pathToFileURL(join(root, "dist", "cli.cjs")).href);
