// `npm run site` in a checkout: builds what is needed, writes the site and serves it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt, root } from "./checkout.mjs";

await ensureBuilt();
process.argv.splice(2, 0, "site", join(root, "site"), "--serve");
await import(pathToFileURL(join(root, "dist", "cli.cjs")).href);
