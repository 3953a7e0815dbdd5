import { type Flaw, text } from "toolgrade/kit";
import { mistake } from "../rules.ts";

const NOT_FOUND = text("not found", "找不到", "找不到");

export const NO_ZOD = text(
  "zod 4 is not installed where this program can import it. Run npm install zod@4, or supply it with --node-modules.",
  "这个程序导入不了 zod 4。请运行 npm install zod@4，或用 --node-modules 提供它。",
  "這個程式匯入不了 zod 4。請執行 npm install zod@4，或用 --node-modules 提供它。",
);

export function missingMethod(name: string): Flaw {
  return {
    ...mistake(
      "missing-method",
      text(`The object has no method ${name}.`, `这个对象没有 ${name} 方法。`, `這個物件沒有 ${name} 方法。`),
      text(
        "Check its spelling, and that no field of the same name hides it. A function that makes the object has to return it.",
        "请检查拼写，并确认没有同名的字段把它盖住。如果对象是由函数创建的，函数要把它返回。",
        "請檢查拼字，並確認沒有同名的欄位把它蓋住。如果物件是由函式建立的，函式要把它傳回。",
      ),
    ),
    expected: text(`a method ${name}`, `${name} 方法`, `${name} 方法`),
    actual: NOT_FOUND,
  };
}
