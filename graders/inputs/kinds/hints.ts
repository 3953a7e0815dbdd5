// Each hint names the habit behind a family of mistakes, and leaves the code to the student.
import { text } from "../../base/text.ts";

export const NOT_JSON = text(
  "A model can send text that is not JSON at all. Parsing can fail, and that failure has to become a rejection.",
  "模型发来的文本可能根本不是 JSON。解析会失败，而这个失败也要变成一次拒绝。",
  "模型送來的文字可能根本不是 JSON。解析會失敗，而這個失敗也要變成一次拒絕。",
);
export const WHOLE_TEXT = text(
  "The whole text must be one JSON object. Parse all of it as it came, and don't cut out the part that looks like a request.",
  "整段文本必须恰好是一个 JSON 对象。请原样解析全文，不要只截取看起来像请求的那一部分。",
  "整段文字必須恰好是一個 JSON 物件。請原樣解析全文，不要只擷取看起來像請求的那一部分。",
);
export const NO_REPAIR = text(
  "Nearly JSON is not JSON. Repairing it means guessing what the model meant: let a strict parser decide, and reject what it refuses.",
  "“差不多是 JSON”不等于 JSON。修补它就是在猜模型的意思：交给严格的解析器判断，解析不了就拒绝。",
  "「差不多是 JSON」不等於 JSON。修補它就是在猜模型的意思：交給嚴格的解析器判斷，解析不了就拒絕。",
);
export const IS_OBJECT = text(
  "Text that parses can still be a list, a string, a number or JSON's null. Make sure that you have an object before you look inside it.",
  "解析成功的结果也可能是列表、字符串、数字或 JSON 的 null。先确认它是对象，再去读里面的内容。",
  "解析成功的結果也可能是串列、字串、數字或 JSON 的 null。先確認它是物件，再去讀裡面的內容。",
);
export const EXACT_ENVELOPE = text(
  "A request has exactly two keys, name and arguments. Check which keys are there, not only how many, before you read any.",
  "请求恰好有 name 和 arguments 两个键。读取之前先检查有哪些键，而不只是数有几个。",
  "請求恰好有 name 和 arguments 兩個鍵。讀取之前先檢查有哪些鍵，而不只是數有幾個。",
);
export const NOT_A_RESULT = text(
  "A request is not a result. Whatever it says about the outcome was made up by the model: only the tool can give an answer.",
  "请求不是结果。请求里关于结果的任何说法都是模型编的：答案只能来自工具。",
  "請求不是結果。請求裡關於結果的任何說法都是模型編的：答案只能來自工具。",
);
export const EXACT_NAME = text(
  "Run a tool only when the name is exactly one that you offer. Don't tidy the name, match a part of it, or fall back on a default.",
  "只有名称与你提供的工具完全一致时才能执行。不要整理名称、只匹配一部分，或改用默认工具。",
  "只有名稱與你提供的工具完全一致時才能執行。不要整理名稱、只比對一部分，或改用預設工具。",
);
export const INHERITED = text(
  "Every object has built-in members that you never put there. Look a name up only among the entries that you listed yourself.",
  "每个对象都带有你没放进去的内置成员。查找名称时，只在你自己列出的条目里找。",
  "每個物件都帶有你沒放進去的內建成員。查詢名稱時，只在你自己列出的項目裡找。",
);
export const TYPE_FIRST = text(
  "Any field can hold any JSON type. Check the type before you compare, look up or use a value, and don't convert it to fit.",
  "任何字段都可能是任意 JSON 类型。比较、查找或使用一个值之前先检查类型，也不要替它转换类型。",
  "任何欄位都可能是任意 JSON 型別。比較、查詢或使用一個值之前先檢查型別，也不要替它轉換型別。",
);
export const ARGUMENTS_OBJECT = text(
  "arguments must itself be an object. Check that before you read its keys, and don't unpack or parse it a second time.",
  "arguments 本身必须是对象。读取它的键之前先确认这一点，也不要再拆包或二次解析。",
  "arguments 本身必須是物件。讀取它的鍵之前先確認這一點，也不要再拆開或二次解析。",
);
export const REQUIRED_KEYS = text(
  "Every required argument must be there, under its exact name. A missing one is a reason to reject, not to guess a default.",
  "每个必填参数都必须出现，名称也要完全一致。缺了就拒绝，不要猜一个默认值。",
  "每個必填參數都必須出現，名稱也要完全一致。缺了就拒絕，不要猜一個預設值。",
);
export const NO_EXTRA_KEYS = text(
  "The tool's schema lists every key that is allowed. Ignoring another one would hide that the model asked for something else.",
  "工具的 schema 列出了所有允许的键。忽略多出来的键，就掩盖了模型其实另有所求。",
  "工具的 schema 列出了所有允許的鍵。忽略多出來的鍵，就掩蓋了模型其實另有所求。",
);
export const EXACT_VALUE = text(
  "Only the listed values are allowed, exactly as written. Compare the whole value, without tidying it or guessing what was meant.",
  "只允许列出的那些值，而且必须一字不差。请比较完整的值，不要先整理，也不要猜它的意思。",
  "只允許列出的那些值，而且必須一字不差。請比較完整的值，不要先整理，也不要猜它的意思。",
);
