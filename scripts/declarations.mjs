// Writes dist/types/, here or in the package given. A checkout that just grades never waits for the compiler.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import manifest from "../package.json" with { type: "json" };
import { root } from "./checkout.mjs";

const TYPES = "./dist/types/";
const emitted = mkdtempSync(join(tmpdir(), "toolgrade-types-"));
const IMPORTED = /(?<=^(?:import|export|\}) [^"\n]*\bfrom "|\bimport\(")[^"]+/gm;

/**
 * A bundled package is not installed beside toolgrade, so its declarations go along.
 * @param {string} file
 */
function placeOf(file) {
  const inPackage = file.split(`${sep}node_modules${sep}`).at(-1) ?? file;
  const path = file.startsWith(emitted) ? relative(emitted, file) : join("packages", inPackage);
  return join(process.argv[2] ?? root, TYPES, path);
}

try {
  await execa(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.declarations.json", "--outDir", emitted],
    {
      cwd: root,
      preferLocal: true,
      stdio: ["ignore", 2, 2],
    },
  );
  // Only what the exports lead to is kept.
  const kept = new Set(
    Object.values(manifest.exports).flatMap((each) =>
      typeof each === "string" ? [] : join(emitted, each.types.slice(TYPES.length)),
    ),
  );
  for (const file of kept) {
    const source = readFileSync(file, "utf8").replace(IMPORTED, (specifier) => {
      const module = specifier.startsWith(".")
        ? join(dirname(file), specifier)
        : fileURLToPath(import.meta.resolve(specifier));
      const declarations = module.replace(/\.[jt]s$/, ".d.ts");
      kept.add(declarations);
      const path = relative(dirname(placeOf(file)), placeOf(declarations));
      return `./${path.replaceAll(sep, "/").replace(/\.d\.ts$/, ".js")}`;
    });
    mkdirSync(dirname(placeOf(file)), { recursive: true });
    writeFileSync(placeOf(file), source);
  }
} finally {
  await rm(emitted, { recursive: true, force: true });
}
