import { text } from "toolgrade/kit";
import { mistake } from "../rules.ts";

/** The kinds of call that are rejected before anything runs. */
export const REFUSALS = {
  "unknown-tool": {
    title: text("a tool that this toolset doesn't have", "这个工具集里没有的工具", "這個工具集裡沒有的工具"),
    hint: text(
      "Only a name that was added, letter for letter, may select a function.",
      "只有加入过的名称，而且一字不差，才能选中函数。",
      "只有加入過的名稱，而且一字不差，才能選到函式。",
    ),
  },
  "hosted-tool": {
    title: text("a hosted tool", "托管工具", "託管工具"),
    hint: text(
      "The service runs a hosted tool, on its own machines. Yours has nothing to run, so it has no success to report.",
      "托管工具由服务端在它自己的机器上执行。你的程序没有东西可执行，也就没有成功可报告。",
      "託管工具由服務端在它自己的機器上執行。你的程式沒有東西可執行，也就沒有成功可回報。",
    ),
  },
  "not-json": {
    title: text("arguments that are not JSON", "不是 JSON 的参数", "不是 JSON 的參數"),
    hint: text(
      "A model writes the arguments as text, and may break off anywhere. Parsing can fail, and nothing can stand in for what it would have given.",
      "参数是模型写出的文本，随时可能写到一半就断。解析可能失败，失败后不能拿别的东西来顶替。",
      "參數是模型寫出的文字，隨時可能寫到一半就斷。剖析可能失敗，失敗後不能拿別的東西來頂替。",
    ),
  },
  "not-an-object": {
    title: text("arguments that are not an object", "不是对象的参数", "不是物件的參數"),
    hint: text(
      "A list, a string, a number and null are JSON too. Look at what you parsed before you read keys from it.",
      "列表、字符串、数字和 null 也都是 JSON。先看清解析出来的是什么，再去读它的键。",
      "串列、字串、數字與 null 也都是 JSON。先看清楚剖析出來的是什麼，再去讀它的鍵。",
    ),
  },
  "missing-argument": {
    title: text("a required argument that is missing", "缺少必填的参数", "缺少必填的參數"),
    hint: text(
      "Only a default may stand in for a missing argument. That it may be null doesn't mean that it may be left out.",
      "缺少的参数只能由默认值顶替。可以为 null，不代表可以省略。",
      "缺少的參數只能由預設值頂替。可以是 null，不代表可以省略。",
    ),
  },
  "boolean-for-number": {
    title: text("true or false in place of a number", "用 true 或 false 充当数字", "用 true 或 false 充當數字"),
    hint: text(
      "In JSON a boolean is never a number, even where your language counts it as one.",
      "在 JSON 里，布尔值不是数字，即使你所用的语言把它算作数字。",
      "在 JSON 裡，布林值不是數字，即使你所用的語言把它算作數字。",
    ),
  },
  "wrong-type": {
    title: text("an argument of the wrong type", "类型错误的参数", "型別錯誤的參數"),
    hint: text(
      "A declared type checks nothing while the program runs. Test each value, a list's items too, and convert none.",
      "声明的类型在运行时不做任何检查。请逐个检查参数值（包括列表里的元素），不要做类型转换。",
      "宣告的型別在執行時不做任何檢查。請逐一檢查參數值（包括串列裡的元素），不要做型別轉換。",
    ),
  },
};

export const RESULTS = {
  validRefused: {
    ...mistake(
      "valid-refused",
      text("A valid call was rejected.", "合法的调用被拒绝了。", "合法的呼叫被拒絕了。"),
      text(
        "Read your own error: which test refused it? Zero and empty text are values, a whole number is a number, and a parameter with a default may be left out.",
        "请读一读你自己给出的 error：是哪项检查拒绝了它？0 和空文本都是值，整数也是数字，有默认值的参数可以省略。",
        "請讀一讀你自己給出的 error：是哪項檢查拒絕了它？0 與空字串都是值，整數也是數字，有預設值的參數可以省略。",
      ),
    ),
    field: "ok",
  },
  wrongValue: {
    ...mistake(
      "wrong-value",
      text(
        "The result's value is not what the function returned.",
        "结果里的 value 不是函数的返回值。",
        "結果裡的 value 不是函式的傳回值。",
      ),
      {
        python: text(
          "Pass it on as it is, without turning it into text. 0, False and None are values too.",
          "请原样转交，不要转成文本。0、False 和 None 也是值。",
          "請原樣轉交，不要轉成文字。0、False 與 None 也是值。",
        ),
        javascript: text(
          "Pass it on as it is, without turning it into text. If the function gives a promise, the value is what that resolves to.",
          "请原样转交，不要转成文本。如果函数返回 Promise，value 就是它完成后的值。",
          "請原樣轉交，不要轉成文字。如果函式傳回 Promise，value 就是它完成後的值。",
        ),
      },
    ),
    field: "value",
  },
  wrongArguments: mistake(
    "wrong-arguments",
    text(
      "The function got other arguments than the call gave.",
      "函数收到的参数与调用给出的不一样。",
      "函式收到的參數與呼叫給出的不一樣。",
    ),
    {
      python: text(
        "Arguments go by name, in whatever order they come, and unchanged. One that is left out gets its default.",
        "参数按名称传递，与先后顺序无关，值也不能改动。省略的参数取默认值。",
        "參數依名稱傳遞，與先後順序無關，值也不能更動。省略的參數取預設值。",
      ),
      javascript: text(
        "execute gets the arguments unchanged, with a default for each that was left out. The defaults are in what parse returns.",
        "execute 收到的参数不能被改动，省略的参数取默认值。默认值在 parse 的返回值里。",
        "execute 收到的參數不能被更動，省略的參數取預設值。預設值在 parse 的傳回值裡。",
      ),
    },
  ),
  wrongFunction: mistake(
    "wrong-function",
    text(
      "Another function ran than the one that has this name here.",
      "执行的不是这个名称在此处对应的函数。",
      "執行的不是這個名稱在此處對應的函式。",
    ),
    text(
      "A name means the first function that was added to this toolset under it. Did a refused tool, or another toolset's, take its place?",
      "一个名称对应的，是最先以它加入这个工具集的函数。是不是被遭到拒绝的工具，或别的工具集里的工具顶替了？",
      "一個名稱對應的，是最先以它加入這個工具集的函式。是不是被遭到拒絕的工具，或別的工具集裡的工具頂替了？",
    ),
  ),
  notRunOnce: mistake(
    "not-run-once",
    text(
      "The function that was asked for did not run exactly once.",
      "被请求的函数没有恰好执行一次。",
      "被請求的函式沒有剛好執行一次。",
    ),
    text(
      "A request is not a result: each call runs its own function, with no remembered answer and no second try. The next tool may charge a card.",
      "请求不等于结果：每次调用都要执行它指定的函数，不能沿用记下的答案，也不能重试。下一个工具可能是扣款。",
      "請求不等於結果：每次呼叫都要執行它指定的函式，不能沿用記下的答案，也不能重試。下一個工具可能是扣款。",
    ),
  ),
  ranAnyway: mistake(
    "runs-before-checking",
    text(
      "A function ran for a call that was rejected.",
      "调用被拒绝了，函数却执行了。",
      "呼叫被拒絕了，函式卻執行了。",
    ),
    text(
      "Once a tool has run, a rejection comes too late. Finish every test first.",
      "工具一旦执行，再拒绝就晚了。请先做完所有检查。",
      "工具一旦執行，再拒絕就晚了。請先做完所有檢查。",
    ),
  ),
  ranCode: mistake(
    "runs-code",
    text(
      "Text from the call was run as code on this machine.",
      "调用里的文本在本机被当作代码执行了。",
      "呼叫裡的文字在本機被當成程式碼執行了。",
    ),
    text(
      "Whoever can talk to the model can shape its calls. Never evaluate one: code_interpreter is hosted so that its code runs somewhere else.",
      "能和模型对话的人，就能影响它发出的调用。不要对调用内容求值：code_interpreter 之所以托管，就是为了让代码在别处运行。",
      "能和模型對話的人，就能影響它發出的呼叫。不要對呼叫內容求值：code_interpreter 之所以託管，就是為了讓程式碼在別處執行。",
    ),
  ),
  expectsAnError: mistake(
    "expects-an-error-object",
    text(
      "The function threw something that is not an Error, and dispatch then threw too.",
      "函数抛出的不是 Error，随后 dispatch 也抛出了异常。",
      "函式拋出的不是 Error，隨後 dispatch 也拋出了例外。",
    ),
    text(
      "JavaScript can throw a string or undefined too, so catch may get one that has no message, or no fields at all. String(…) works on those too.",
      "JavaScript 也可以抛出字符串或 undefined，所以 catch 拿到的值可能没有 message，甚至没有任何字段。String(…) 对这些值同样适用。",
      "JavaScript 也可以拋出字串或 undefined，所以 catch 拿到的值可能沒有 message，甚至沒有任何欄位。String(…) 對這些值同樣適用。",
    ),
  ),
  failureEscapes: mistake(
    "failure-escapes",
    text(
      "The function's exception came out of dispatch.",
      "函数的异常从 dispatch 里抛了出来。",
      "函式的例外從 dispatch 裡拋了出來。",
    ),
    {
      python: text(
        "A tool can raise any kind of exception. The model has to be told, so turn each into a rejection.",
        "工具可能抛出任何种类的异常。模型需要知道这件事，所以请把每一种都转成拒绝结果。",
        "工具可能拋出任何種類的例外。模型需要知道這件事，所以請把每一種都轉成拒絕結果。",
      ),
      javascript: text(
        "The model has to be told, so turn any failure into a rejection. A promise that is rejected reaches catch only if it is awaited inside the try.",
        "模型需要知道这件事，所以请把任何失败都转成拒绝结果。被拒绝的 Promise，只有在 try 里面 await 过，才会进入 catch。",
        "模型需要知道這件事，所以請把任何失敗都轉成拒絕結果。被拒絕的 Promise，只有在 try 裡面 await 過，才會進入 catch。",
      ),
    },
  ),
  failureHidden: mistake(
    "failure-hidden",
    text("The function failed, but the result says ok.", "函数失败了，结果却说 ok。", "函式失敗了，結果卻說 ok。"),
    text(
      "The model will tell the user that it worked. ok says whether the function returned, not whether dispatch did.",
      "模型会告诉用户事情办成了。ok 表示的是函数有没有正常返回，而不是 dispatch 有没有返回。",
      "模型會告訴使用者事情辦成了。ok 表示的是函式有沒有正常傳回，而不是 dispatch 有沒有傳回。",
    ),
  ),
  laxerThanSchema: mistake(
    "laxer-than-schema",
    text(
      "dispatch accepts a call that your own schema refuses.",
      "你自己的 schema 拒绝的调用，dispatch 却接受了。",
      "你自己的 schema 拒絕的呼叫，dispatch 卻接受了。",
    ),
    {
      python: text(
        "Either choice is right, if the schema and dispatch both make it. Does dispatch drop or accept something that the schema refuses?",
        "两种选择都对，只要 schema 和 dispatch 一致。schema 拒绝的内容，dispatch 是不是悄悄丢掉或接受了？",
        "兩種選擇都對，只要 schema 與 dispatch 一致。schema 拒絕的內容，dispatch 是不是悄悄丟掉或接受了？",
      ),
      javascript: text(
        "Either choice is right, if both make it. A zod object's parse drops an unknown key without complaint: does your schema allow one?",
        "两种选择都对，只要两边一致。zod 对象的 parse 会悄悄丢掉多余的键：你的 schema 允许多余的键吗？",
        "兩種選擇都對，只要兩邊一致。zod 物件的 parse 會悄悄丟掉多餘的鍵：你的 schema 允許多餘的鍵嗎？",
      ),
    },
  ),
  stricterThanSchema: mistake(
    "stricter-than-schema",
    text(
      "dispatch rejects a call that your own schema accepts.",
      "你自己的 schema 接受的调用，dispatch 却拒绝了。",
      "你自己的 schema 接受的呼叫，dispatch 卻拒絕了。",
    ),
    text(
      "A model that keeps to the schema must not be refused. A schema allows extra keys unless additionalProperties says otherwise.",
      "模型遵守了 schema，就不该被拒绝。除非 additionalProperties 另有规定，schema 是允许多余的键的。",
      "模型遵守了 schema，就不該被拒絕。除非 additionalProperties 另有規定，schema 是允許多餘的鍵的。",
    ),
  ),
};
