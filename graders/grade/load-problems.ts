import { joinSentences, type Text, text } from "../base/text.ts";
import { codePointOf } from "../base/visible.ts";
import type { Finding } from "../kit/check.ts";
import { describeEnding, locationOf } from "../kit/describe.ts";
import { missingName } from "../kit/prerequisites.ts";
import type { StudentError } from "../runtime/hosted/protocol.ts";
import type { Ending, Loaded } from "../runtime/program.ts";

type Advice = Required<Pick<Finding, "mistake" | "hint">>;

const SAVE_AS_UTF8 = text(
  "Save it as UTF-8. In Notepad: File > Save as > Encoding. In VS Code: click the encoding in the status bar, then Save with Encoding.",
  "请把它保存为 UTF-8。记事本：文件 > 另存为 > 编码。VS Code：点击状态栏里的编码名称，选择“通过编码保存”。",
  "請把它存成 UTF-8。記事本：檔案 > 另存新檔 > 編碼。VS Code：點選狀態列的編碼名稱，選擇「以編碼儲存」。",
);

const INDENTATION = text(
  "The indentation is off here. Lines of one block start with the same number of spaces. Copying from a web page can lose spaces, or mix them with tabs.",
  "这里的缩进不对。同一个代码块的各行，开头的空格数必须相同。从网页复制时，空格可能丢失，或与制表符混在一起。",
  "這裡的縮排不對。同一個區塊的各行，開頭的空格數必須相同。從網頁複製時，空格可能遺失，或與定位字元混在一起。",
);

const SYNTAX = text(
  "Look at this line and the one before it, for a bracket, quote, comma or colon that is missing or extra.",
  "请检查这一行和上一行，看括号、引号、逗号或冒号是否少了或多了。",
  "請檢查這一行與上一行，看括號、引號、逗號或冒號是否少了或多了。",
);

const DEFINITIONS_FIRST = text(
  "Run the file yourself to see it happen. Your definitions must come before any demo, input or loop at the top level.",
  "自己运行一下这个文件就能看到。顶层的演示、输入和循环都要放在各个定义之后。",
  "自己執行一下這個檔案就能看到。頂層的示範、輸入與迴圈都要放在各個定義之後。",
);

const FULL_WIDTH = /[\u00A0\u2018\u2019\u201C\u201D\u3000-\u303F\uFF00-\uFFEF]/;

/** Why a program can't be graded at all. */
export function loadProblem(loaded: Loaded, mainName: string): Finding {
  const { ending, names } = loaded;
  const lacksOnlyTheName =
    ending.kind === "finished" || (ending.kind === "exited" && names[mainName]?.state === "absent");
  if (lacksOnlyTheName) return { ...missingName(mainName, names[mainName]), ...hiddenCause(loaded) };
  const why = describeEnding(ending);
  return {
    problem: text(
      `The program does not load: ${why.en}`,
      `程序无法加载：${why["zh-CN"]}`,
      `程式無法載入：${why["zh-TW"]}`,
    ),
    location: locationOf(ending),
    ...(hiddenCause(loaded) ?? adviceOn(ending)),
  };
}

/** A fault in the files that shows up as something else. Its advice beats any other. */
export function hiddenCause({ misencoded: [misencoded], shadows: [shadow] }: Loaded): Advice | undefined {
  if (misencoded) return wrongEncoding(misencoded);
  if (shadow === undefined) return undefined;
  return {
    mistake: "shadows-standard-module",
    hint: text(
      `Your file ${shadow} has the name of a standard module, so Python imports it in place of the real one. Rename ${shadow}.`,
      `你的文件 ${shadow} 与标准库模块同名，Python 导入的是它，而不是真正的模块。请给 ${shadow} 改个名字。`,
      `你的檔案 ${shadow} 與標準函式庫的模組同名，Python 匯入的是它，而不是真正的模組。請替 ${shadow} 改個名字。`,
    ),
  };
}

function wrongEncoding(file: string): Advice {
  const cause = text(
    `${file} is not saved in the encoding that it is read in: UTF-8, unless a coding line at its top names another.`,
    `${file} 保存时用的编码与读取时的不一致：除非文件开头的 coding 行另有声明，否则按 UTF-8 读取。`,
    `${file} 儲存時用的編碼與讀取時的不一致：除非檔案開頭的 coding 行另有宣告，否則以 UTF-8 讀取。`,
  );
  return { mistake: "wrong-encoding", hint: joinSentences(cause, SAVE_AS_UTF8) };
}

function adviceOn(ending: Ending): Advice {
  if (ending.kind !== "threw") return { mistake: `load-${ending.kind}`, hint: DEFINITIONS_FIRST };
  return adviceOnError(ending.error) ?? { mistake: "load-error", hint: DEFINITIONS_FIRST };
}

/** Undefined where the error itself says all that is known. */
export function adviceOnError(error: StudentError): Advice | undefined {
  const { kind, culprit, at } = error;
  if (kind === "encoding") return wrongEncoding(at?.file ?? "");
  if (kind === "indentation") return { mistake: "indentation", hint: INDENTATION };
  if (kind === "import") return { mistake: "missing-import", hint: missingImport(error) };
  if (kind !== "syntax") {
    const hint = undefinedName(error);
    return hint && { mistake: "load-error", hint };
  }
  return culprit && FULL_WIDTH.test(culprit)
    ? { mistake: "full-width-punctuation", hint: fullWidth(culprit) }
    : { mistake: "syntax", hint: SYNTAX };
}

function fullWidth(character: string): Text {
  const shown = character.trim() === "" ? codePointOf(character) : `${character} (${codePointOf(character)})`;
  return text(
    `The character ${shown} is full-width or typographic punctuation. Outside strings and comments, code takes only plain ASCII punctuation and spaces: switch your input method to English and type it again.`,
    `字符 ${shown} 是全角或排版用的符号。在字符串和注释之外，代码只能用半角标点和空格：请切换到英文输入法，重新输入。`,
    `字元 ${shown} 是全形或排版用的符號。在字串與註解之外，程式碼只能用半形標點與空格：請切換到英文輸入法，重新輸入。`,
  );
}

function missingImport({ culprit, message }: StudentError): Text {
  const [, imported, file] = /\((\S+) ≠ (\S+)\)$/.exec(message) ?? [];
  if (file !== undefined) {
    return text(
      `You import ${imported}, but the file is named ${file}. Python minds letter case in an import, also on Windows and macOS: spell both alike.`,
      `你导入的是 ${imported}，但文件名是 ${file}。Python 导入时区分大小写，在 Windows 和 macOS 上也一样：请把两处写成一致。`,
      `你匯入的是 ${imported}，但檔名是 ${file}。Python 匯入時區分大小寫，在 Windows 與 macOS 上也一樣：請把兩處寫成一致。`,
    );
  }
  if (culprit === undefined) {
    return text(
      "The module has no such name. Check its spelling, and that your version of the language has it.",
      "模块里没有这个名称。请检查拼写，并确认你所用的语言版本里有它。",
      "模組裡沒有這個名稱。請檢查拼字，並確認你所用的語言版本裡有它。",
    );
  }
  return text(
    `The import of ${culprit} failed. If it is your own file, check its name and hand it in too. If it is a package that the assignment names, install it (pip install or npm install), or say where it is with --python or --node-modules. Use no other package.`,
    `无法导入 ${culprit}。如果是你自己的文件，请检查文件名并一起提交；如果是作业里指定的第三方包，请先安装（pip install 或 npm install），或用 --python、--node-modules 指明它的位置。不要使用其他的包。`,
    `無法匯入 ${culprit}。如果是你自己的檔案，請檢查檔名並一起繳交；如果是作業裡指定的第三方套件，請先安裝（pip install 或 npm install），或用 --python、--node-modules 指明它的位置。不要使用其他套件。`,
  );
}

const IN_PYTHON = new Map(
  Object.entries({ true: "True", false: "False", null: "None", none: "None", undefined: "None" }),
);
const IN_JAVASCRIPT = new Map(Object.entries({ true: "true", false: "false", none: "null", null: "null" }));

/** The advice for a name that was used and never imported or defined. */
export function undefinedName({ name, message }: StudentError): Text | undefined {
  if (!["NameError", "ReferenceError"].includes(name) || !message.includes("is not defined")) return undefined;
  const word = /\w+(?='? is not defined)/.exec(message)?.[0] ?? "";
  const [language, spellings] = name === "NameError" ? ["Python", IN_PYTHON] : ["JavaScript", IN_JAVASCRIPT];
  const spelt = spellings.get(word.toLowerCase());
  if (spelt !== undefined) {
    return text(
      `In ${language} this value is written ${spelt}, not ${word}. Capital letters matter.`,
      `在 ${language} 里，这个值要写成 ${spelt}，而不是 ${word}。大小写不能弄错。`,
      `在 ${language} 裡，這個值要寫成 ${spelt}，而不是 ${word}。大小寫不能弄錯。`,
    );
  }
  return text(
    "This name is not defined. Is an import missing, or is it spelt differently where it is defined?",
    "这个名称没有定义。是不是少了 import，或者和定义处的拼写不一样？",
    "這個名稱沒有定義。是不是少了 import，或者和定義處的拼字不一樣？",
  );
}
