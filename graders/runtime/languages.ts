import { extname } from "node:path";

export interface Interpreters {
  /** A command or a path. By default the usual commands are tried. */
  readonly python?: string;
  /** A node_modules folder whose packages submissions may import. */
  readonly nodeModules?: string;
}

export interface Language {
  readonly id: "python" | "javascript";
  readonly endings: readonly string[];
  /** A lesson's driver in this language. */
  readonly driverFile: string;
  /** Each match captures a name that the source seems to define at its top level. It only serves to find the entry. */
  readonly definitions: readonly RegExp[];
  /** Each match captures the name or path of one or more modules that the source imports. */
  readonly imports: readonly RegExp[];
  /** For the package that is imported by this name. */
  installCommand(imported: string): string;
  /** A program that loads wherever the grader is in order. */
  readonly knownGood: string;
}

// Student code runs at -09:30 all year, so code that leans on local time fails alike on every machine.
// The C library on Windows takes no zone name, and ICU takes nothing else.
export const ZONE = { posix: "MAR9:30", iana: "Pacific/Marquesas", minutesBehind: 570 };

/** Python packages whose name does not follow from the module's. */
const PIP_NAMES: Readonly<Record<string, string>> = {
  dotenv: "python-dotenv",
  agents: "openai-agents",
  yaml: "pyyaml",
  dateutil: "python-dateutil",
};

const python: Language = {
  id: "python",
  endings: [".py"],
  driverFile: "driver.py",
  definitions: [/^(?:async\s+def|def|class)\s+(\w+)/gm, /^(\w+)\s*(?::[^=\n]+)?=(?!=)/gm, /^from .*\bas\s+(\w+)/gm],
  imports: [
    /^[ \t]*from[ \t]+([^\s#]+)[ \t]+import\b/gm,
    /^[ \t]*(?:from[ \t]+\.+[ \t]+)?import[ \t]+([^\n#;]+)/gm,
    /\b(?:import_module|__import__|run_path|exec\(open)\(["']([^"'\n]+)/g,
  ],
  installCommand: (module) => `pip install ${PIP_NAMES[module] ?? module.replace(/[._]/g, "-")}`,
  knownGood: "import json\n",
};

const javascript: Language = {
  id: "javascript",
  endings: [".ts", ".mts", ".js", ".mjs", ".cjs", ".cts"],
  driverFile: "driver.mjs",
  definitions: [
    /\b(?:function|class)\s+([\w$]+)/g,
    /\b(?:const|let|var)\s+([\w$]+)\b(?![^\n]*\brequire\()/g,
    /\bexports\.([\w$]+)\s*=/g,
    /(?<=\bexport\s*\{[^}]{0,500})\bas\s+([\w$]+)/g,
    /(?<=\b(?:module\.exports\s*=|export\s+default)\s*\{(?:[^}]{0,500}[,\s])?)([\w$]+)\s*[:(]/g,
  ],
  // A worker's file is named by a URL.
  imports: [/\b(?:from|import|require|new URL)[ \t]*\(?["'`]((?=[.#~@]|\w+\/)[^"'`\n]+)/g],
  installCommand: (name) => `npm install ${name}`,
  knownGood: "const known = JSON.stringify(1);\n",
};

export const LANGUAGES: readonly Language[] = [python, javascript];

export function languageOf(file: string): Language | undefined {
  const ending = extname(file).toLowerCase();
  return /\.d\.[cm]?ts$/.test(file) ? undefined : LANGUAGES.find(({ endings }) => endings.includes(ending));
}
