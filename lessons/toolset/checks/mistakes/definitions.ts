import { text } from "toolgrade/kit";
import { mistake } from "../rules.ts";

export const DEFINITIONS = {
  cannotBeAdded: mistake(
    "cannot-be-added",
    text(
      "This function could not be made into a tool and added.",
      "这个函数没能做成工具并加入工具集。",
      "這個函式沒能做成工具並加入工具集。",
    ),
    text(
      "Go to the line shown, and print what your code has in hand there. The assignment lists every type that tool must know. A name counts as taken only in the toolset that it was added to.",
      "请看标出的那一行，把代码此时拿到的值打印出来看看。tool 需要认识的类型都列在作业里。一个名称只在加入过它的那个工具集里才算被占用。",
      "請看標出的那一行，把程式此時拿到的值印出來看看。tool 需要認得的型別都列在作業裡。一個名稱只在加入過它的那個工具集裡才算被使用。",
    ),
  ),
  duplicateAccepted: mistake(
    "duplicate-accepted",
    text(
      "A second tool got a name that was already taken.",
      "名称已被占用，第二个工具却加了进去。",
      "名稱已被使用，第二個工具卻加了進去。",
    ),
    text(
      "The model picks a tool by its name alone, so a name must mean one thing. Functions and hosted tools share the same names.",
      "模型只凭名称选择工具，所以一个名称只能对应一个工具。函数和托管工具共用同一套名称。",
      "模型只憑名稱選擇工具，所以一個名稱只能對應一個工具。函式與託管工具共用同一套名稱。",
    ),
  ),
  changed: mistake(
    "definitions-changed",
    text(
      "The definitions changed, though no tool was added.",
      "没有加入新工具，定义却变了。",
      "沒有加入新工具，定義卻變了。",
    ),
    text(
      "A tool that is refused must leave no trace. Do you store anything before you have checked the name?",
      "被拒绝的工具不该留下任何痕迹。是不是还没检查名称就先存了东西？",
      "被拒絕的工具不該留下任何痕跡。是不是還沒檢查名稱就先存了東西？",
    ),
  ),
  notAList: mistake(
    "definitions-not-a-list",
    text("definitions() did not return a list.", "definitions() 返回的不是列表。", "definitions() 傳回的不是串列。"),
    text(
      "It is what gets sent to the model as tools: a list or an array, with one entry for each tool.",
      "它就是发给模型的 tools：一个列表或数组，每个工具一项。",
      "它就是送給模型的 tools：一個串列或陣列，每個工具一項。",
    ),
  ),
  notListed: mistake(
    "not-listed",
    text(
      "A function that was added is not in the definitions.",
      "已加入的函数没有出现在定义里。",
      "已加入的函式沒有出現在定義裡。",
    ),
    text(
      "Compare the nesting with the assignment's example: name goes inside function. Is the list made anew after each add?",
      "请对照作业里的示例检查嵌套：name 要放在 function 里面。每次 add 之后，列表有没有更新？",
      "請對照作業裡的範例檢查巢狀結構：name 要放在 function 裡面。每次 add 之後，清單有沒有更新？",
    ),
  ),
  listedTwice: mistake(
    "listed-twice",
    text("A name is in the definitions twice.", "同一个名称在定义里出现了两次。", "同一個名稱在定義裡出現了兩次。"),
    text(
      "Each tool has one entry. Does a refused tool, or each call of definitions, append to a list that is kept?",
      "每个工具只占一项。被拒绝的工具，或每次调用 definitions，是不是都往同一个列表里追加了内容？",
      "每個工具只佔一項。被拒絕的工具，或每次呼叫 definitions，是不是都往同一個清單裡附加了內容？",
    ),
  ),
  hostedNotListed: mistake(
    "hosted-not-listed",
    text("A hosted tool is not listed as one.", "托管工具没有按约定列出。", "託管工具沒有依約定列出。"),
    text(
      "The service runs it, but only if the definitions ask for it. Its entry has its type, and no function.",
      "托管工具由服务端执行，但前提是定义里列出了它。它的那一项只有 type，没有 function。",
      "託管工具由服務端執行，但前提是定義裡列出了它。它的那一項只有 type，沒有 function。",
    ),
  ),
  stranger: mistake(
    "lists-a-stranger",
    text(
      "The definitions have a tool that was never added to this toolset.",
      "定义里有一个从未加入这个工具集的工具。",
      "定義裡有一個從未加入這個工具集的工具。",
    ),
    text(
      "Where are the tools kept? A global, a class attribute or a default argument is one object that every toolset shares.",
      "工具存在哪里？全局变量、类属性和默认参数都只有一份，所有工具集会共用它。",
      "工具存在哪裡？全域變數、類別屬性與預設參數都只有一份，所有工具集會共用它。",
    ),
  ),
  invalidSchema: (place: string, reason: string) =>
    mistake(
      "invalid-schema",
      text(
        `parameters is not a valid JSON Schema, at ${place}: ${reason}`,
        `parameters 不是合法的 JSON Schema，位置是 ${place}：${reason}`,
        `parameters 不是合法的 JSON Schema，位置是 ${place}：${reason}`,
      ),
      text(
        "A schema is plain JSON, with JSON's own names for types: string, integer, number, boolean, array, object and null. required is a list of names.",
        "schema 是纯 JSON，类型要用 JSON 自己的名称：string、integer、number、boolean、array、object 和 null。required 是名称的列表。",
        "schema 是純 JSON，型別要用 JSON 自己的名稱：string、integer、number、boolean、array、object 與 null。required 是名稱的清單。",
      ),
    ),
  tooSlow: mistake(
    "schema-too-slow",
    text(
      "The validator never finished with this schema.",
      "验证器一直没能处理完这个 schema。",
      "驗證器一直沒能處理完這個 schema。",
    ),
    text(
      "None of the assignment's types needs a pattern or a $ref.",
      "作业里的类型都用不到 pattern 或 $ref。",
      "作業裡的型別都用不到 pattern 或 $ref。",
    ),
  ),
  wrongProperties: mistake(
    "wrong-properties",
    text(
      "The schema is not an object with one property for each parameter.",
      "schema 不是“每个参数对应一个属性”的对象。",
      "schema 不是「每個參數對應一個屬性」的物件。",
    ),
    {
      python: text(
        "The model learns the parameters from properties alone. A return annotation is not a parameter.",
        "模型只能从 properties 得知有哪些参数。返回值注解不是参数。",
        "模型只能從 properties 得知有哪些參數。傳回值註記不是參數。",
      ),
      javascript: text(
        "The model learns the parameters from properties alone. A zod object is not yet a JSON Schema.",
        "模型只能从 properties 得知有哪些参数。zod 对象还不是 JSON Schema。",
        "模型只能從 properties 得知有哪些參數。zod 物件還不是 JSON Schema。",
      ),
    },
  ),
  requiresTooMuch: mistake(
    "schema-requires-too-much",
    text(
      "The schema requires a parameter that may be left out.",
      "可以省略的参数被 schema 列为必填。",
      "可以省略的參數被 schema 列為必填。",
    ),
    {
      python: text(
        "A parameter with any default may be left out, also where that default is 0, False or None.",
        "只要有默认值，参数就可以省略，默认值是 0、False 或 None 时也一样。",
        "只要有預設值，參數就可以省略，預設值是 0、False 或 None 時也一樣。",
      ),
      javascript: text(
        "A parameter with a default, or with .optional(), may be left out. Is this the schema of what goes into parse, or of what comes out?",
        "有默认值或 .optional() 的参数可以省略。这个 schema 描述的是 parse 的输入，还是输出？",
        "有預設值或 .optional() 的參數可以省略。這個 schema 描述的是 parse 的輸入，還是輸出？",
      ),
    },
  ),
  requiresTooLittle: mistake(
    "schema-requires-too-little",
    text(
      "The schema lets a required parameter be left out.",
      "schema 允许省略必填的参数。",
      "schema 允許省略必填的參數。",
    ),
    text(
      "Being in properties doesn't make a parameter required. One that may be null still has to be given, unless it has a default.",
      "写进 properties 并不代表必填。可以为 null 的参数，只要没有默认值，仍然必须给出。",
      "寫進 properties 並不代表必填。可以是 null 的參數，只要沒有預設值，仍然必須給出。",
    ),
  ),
  refusesValid: mistake(
    "schema-refuses-valid",
    text(
      "The schema refuses arguments that the function takes.",
      "函数能接受的参数，被 schema 拒绝了。",
      "函式能接受的參數，被 schema 拒絕了。",
    ),
    text(
      "Compare the type with what you made of it. Null has to be allowed by type or anyOf, and by enum too if there is one. JSON Schema has no nullable.",
      "请对照参数的类型和你生成的 schema。null 要通过 type 或 anyOf 来允许；如果有 enum，其中也要有它。JSON Schema 没有 nullable 这个关键字。",
      "請對照參數的型別與你產生的 schema。null 要透過 type 或 anyOf 來允許；如果有 enum，其中也要有它。JSON Schema 沒有 nullable 這個關鍵字。",
    ),
  ),
  acceptsInvalid: mistake(
    "schema-accepts-invalid",
    text(
      "The schema accepts arguments of the wrong type.",
      "schema 接受了类型错误的参数。",
      "schema 接受了型別錯誤的參數。",
    ),
    text(
      "What the schema leaves out, the model has to guess. Does it tell integer from number, give a list's items, and name the choices?",
      "schema 没写的，模型就只能猜。它有没有区分 integer 和 number、写明列表的 items、列出可选的值？",
      "schema 沒寫的，模型就只能猜。它有沒有區分 integer 與 number、寫明串列的 items、列出可選的值？",
    ),
  ),
  wrongDescription: mistake(
    "wrong-description",
    text(
      "The definition lacks the function's description, or part of it.",
      "定义里没有函数的说明，或者说明不完整。",
      "定義裡沒有函式的說明，或者說明不完整。",
    ),
    text(
      "The model chooses a tool by its description, and a warning may be on the last line. Pass on all of it.",
      "模型根据说明来选择工具，而警告可能写在最后一行。请把说明完整地传过去。",
      "模型依據說明來選擇工具，而警告可能寫在最後一行。請把說明完整地傳過去。",
    ),
  ),
  parameterNotDescribed: mistake(
    "parameter-not-described",
    text(
      "A parameter's description is not in the schema.",
      "参数的说明没有写进 schema。",
      "參數的說明沒有寫進 schema。",
    ),
    {
      python: text(
        "The text in Annotated belongs in that parameter's own schema. Print the annotation that your code has in hand: is the text still in it?",
        "Annotated 里的文字应当写在该参数自己的 schema 里。请打印代码拿到的注解，看看这段文字还在不在。",
        "Annotated 裡的文字應該寫在該參數自己的 schema 裡。請印出程式拿到的註記，看看這段文字還在不在。",
      ),
      javascript: text(
        "The text of .describe() belongs in that parameter's own schema, under description.",
        ".describe() 的文字应当写在该参数自己的 schema 的 description 里。",
        ".describe() 的文字應該寫在該參數自己的 schema 的 description 裡。",
      ),
    },
  ),
};
