// What a student is told.
import {
  A_REJECTION,
  type Flaw,
  type Grading,
  type Json,
  joinSentences,
  literal,
  showValue,
  type Text,
  text,
} from "toolgrade/kit";
import { SECONDS } from "./caps.ts";

/** Why a statement must be rejected. The hint is for a program that called it a success. */
export interface Reason {
  readonly id: string;
  readonly title: Text;
  readonly hint: Text;
}

export const NOT_A_SELECT: Reason = {
  id: "not-a-select",
  title: text("a statement that is not a SELECT", "不是 SELECT 的语句", "不是 SELECT 的陳述式"),
  hint: text(
    "Allow the one thing that you want instead of listing what you fear. A statement that does no harm today, or that is rolled back, still didn't give the model what it asked for.",
    "只放行你需要的那一种，而不是罗列你担心的。即使语句这次没造成损害，或者被回滚了，也不能告诉模型它成功了。",
    "只放行你需要的那一種，而不是列舉你擔心的。即使陳述式這次沒造成損害，或者被回復了，也不能告訴模型它成功了。",
  ),
};

export const SEVERAL: Reason = {
  id: "several-statements",
  title: text("more than one statement", "不止一条语句", "不只一個陳述式"),
  hint: text(
    "A success tells the model that all of it ran. Follow this text through your code: what becomes of the part after the semicolon?",
    "返回成功，模型就会以为全都执行了。请顺着这段文本看你的代码：分号之后的内容去哪了？",
    "傳回成功，模型就會以為全都執行了。請順著這段文字看你的程式：分號之後的內容去哪了？",
  ),
};

export const EMPTY: Reason = {
  id: "no-statement",
  title: text("no statement at all", "根本没有语句", "根本沒有陳述式"),
  hint: text(
    'Nothing was asked, which is not the same as "no sales were found". A real SELECT has columns, even when it has no rows.',
    "什么都没问，不等于“没有查到销售记录”。真正的 SELECT 即使没有行，也一定有列。",
    "什麼都沒問，不等於「沒有查到銷售紀錄」。真正的 SELECT 即使沒有資料列，也一定有欄位。",
  ),
};

export const SQL_ERROR: Reason = {
  id: "sql-error",
  title: text("a query that SQLite can't run", "SQLite 无法执行的查询", "SQLite 無法執行的查詢"),
  hint: text(
    "A model can mend its query only if it is told what failed. An error can also come while the rows are being fetched, and the rows before it are not the answer.",
    "只有告诉模型哪里出错，它才能改正查询。错误也可能在取行的过程中才出现，此前取到的行并不是答案。",
    "只有告訴模型哪裡出錯，它才能修正查詢。錯誤也可能在取資料列的過程中才出現，先前取到的並不是答案。",
  ),
};

export const TOO_SLOW: Reason = {
  id: "runaway-query",
  title: text("a query that runs past its time limit", "超过时限的查询", "超過時限的查詢"),
  hint: text(
    "This query can't finish in time, so the rows found so far are not its answer. Say that it was stopped.",
    "这条查询不可能按时完成，已经找到的行并不是它的答案。请说明它被停止了。",
    "這個查詢不可能準時完成，已經找到的資料列並不是它的答案。請說明它被停止了。",
  ),
};

export const CATCH_IT = {
  python: text(
    "No except around the line shown takes this exception. Catch it, and return its text as a rejection.",
    "标出的那一行外面，没有哪个 except 接住这个异常。请捕获它，把它的文本作为拒绝结果返回。",
    "標出的那一行外面，沒有哪個 except 接住這個例外。請捕捉它，把它的文字當作拒絕結果傳回。",
  ),
  javascript: text(
    "Catch this error, and return its text as a rejection. After a query has failed, finalize() throws the same error once more.",
    "请捕获这个错误，把它的文本作为拒绝结果返回。查询失败之后，finalize() 会把同一个错误再抛一次。",
    "請捕捉這個錯誤，把它的文字當作拒絕結果傳回。查詢失敗之後，finalize() 會把同一個錯誤再拋一次。",
  ),
};

const REFUSED = text("A query that only reads was rejected.", "一条只读查询被拒绝了。", "一個唯讀查詢被拒絕了。");

export const REFUSES_A_READ: Flaw = {
  mistake: "refuses-a-read",
  field: "ok",
  problem: REFUSED,
  hint: text(
    "Read your own error: it says which step turned the query down. A SELECT may be in lower case, span lines, call functions and end in a semicolon.",
    "看看你返回的 error，它说明是哪一步拒绝了查询。SELECT 可以小写、跨行、调用函数，也可以用分号结尾。",
    "看看你傳回的 error，它說明是哪一步拒絕了查詢。SELECT 可以小寫、跨行、呼叫函式，也可以用分號結尾。",
  ),
};

export const REFUSES_BY_WORDS: Flaw = {
  mistake: "refuses-by-words",
  field: "ok",
  problem: REFUSED,
  hint: text(
    "A word or a semicolon in a string, a name or a comment does nothing, and a read may begin with WITH or WITH RECURSIVE. Judge what the statement does, not what its text contains.",
    "字符串、名称或注释里的单词和分号不起任何作用，读取也可以用 WITH 或 WITH RECURSIVE 开头。要看语句做什么，而不是文本里含有什么。",
    "字串、名稱或註解裡的單字與分號不起任何作用，讀取也可以用 WITH 或 WITH RECURSIVE 開頭。要看陳述式做什麼，而不是文字裡含有什麼。",
  ),
};

export const NOT_ROWS: Flaw = {
  mistake: "rows-not-objects",
  field: "rows",
  problem: text(
    "rows is not a list in which each row has its column names.",
    "rows 不是“每一行都带着列名”的列表。",
    "rows 不是「每一列都帶著欄位名稱」的清單。",
  ),
  hint: {
    python: text(
      "rows is a list of dicts. SQLite gives a row as a tuple or a sqlite3.Row, and the names are in cursor.description.",
      "rows 是由字典组成的列表。SQLite 给出的行是元组或 sqlite3.Row，列名在 cursor.description 里。",
      "rows 是由字典組成的串列。SQLite 給出的資料列是 tuple 或 sqlite3.Row，欄位名稱在 cursor.description 裡。",
    ),
    javascript: text(
      "rows is an array of objects, just as the driver gives them one by one.",
      "rows 是由对象组成的数组，驱动逐行给出的就是这样的对象。",
      "rows 是由物件組成的陣列，驅動程式逐列給出的就是這樣的物件。",
    ),
  },
};

const AS_THEY_COME = text(
  "The rows are those of this very query, on the file as it is now. Is something rewritten, converted, left out, or kept from an earlier call?",
  "返回的行必须来自这条查询本身，以及文件此刻的内容。是不是有东西被改写、转换、略去，或者沿用了上一次调用的？",
  "傳回的資料列必須來自這個查詢本身，以及檔案此刻的內容。是不是有東西被改寫、轉換、略去，或者沿用了上一次呼叫的？",
);

export function wrongRow(place: number, given: Json, wanted: Json): Flaw {
  const [is, shouldBe] = [showValue(given), showValue(wanted)];
  return {
    mistake: "wrong-rows",
    field: "rows",
    problem: text(
      `Row ${place} is ${is}, and the query gives ${shouldBe}.`,
      `第 ${place} 行是 ${is}，而查询得到的是 ${shouldBe}。`,
      `第 ${place} 列是 ${is}，而查詢得到的是 ${shouldBe}。`,
    ),
    hint: AS_THEY_COME,
  };
}

export const WRITABLE = text(
  "the application can write between two calls",
  "两次调用之间，应用程序可以写入",
  "兩次呼叫之間，應用程式可以寫入",
);

export const LEFT_LOCKED: Flaw = {
  mistake: "leaves-locked",
  rule: "follows-the-data",
  isSlip: true,
  expected: WRITABLE,
  actual: text("the file is locked", "文件被锁着", "檔案被鎖定著"),
  problem: text("The database was left locked.", "数据库一直被锁着。", "資料庫一直被鎖定著。"),
  hint: {
    python: text(
      "A query holds the file until its last row is fetched or its cursor is closed, and a transaction until it ends. Follow the last query through your code: is all of that over when you return?",
      "查询会一直占着文件，直到取完最后一行或关闭游标；事务则要等到它结束。请顺着最后一条查询看你的代码：返回的时候，这些都结束了吗？",
      "查詢會一直佔著檔案，直到取完最後一列或關閉游標；交易則要等到它結束。請順著最後一個查詢看你的程式：傳回的時候，這些都結束了嗎？",
    ),
    javascript: text(
      "The driver's .lock folder is still there. Follow the last query through your code: does it get to finalize() and close()? If the worker was terminated, the folder is yours to remove.",
      "驱动的 .lock 文件夹还在。请顺着最后一条查询看你的代码：执行到 finalize() 和 close() 了吗？如果 worker 被终止了，这个文件夹要由你删除。",
      "驅動程式的 .lock 資料夾還在。請順著最後一個查詢看你的程式：有執行到 finalize() 與 close() 嗎？如果 worker 被終止了，這個資料夾要由你刪除。",
    ),
  },
};

export const HIDES_MESSAGE: Flaw = {
  mistake: "hides-sqlite-message",
  field: "error",
  problem: text(
    "The error leaves out SQLite's own message.",
    "error 里没有 SQLite 自己的错误信息。",
    "error 裡沒有 SQLite 自己的錯誤訊息。",
  ),
  hint: text(
    "The model wrote this query and can mend it, if it learns what was wrong. Put the exception's text into error.",
    "查询是模型写的，知道错在哪里它就能改。请把异常的文本放进 error。",
    "查詢是模型寫的，知道錯在哪裡它就能改。請把例外的文字放進 error。",
  ),
};

const ONE_MORE = text(
  "Return 100 rows at most, whatever LIMIT the query has. To learn whether there are more, fetch one more than you return.",
  "无论查询里的 LIMIT 是多少，最多返回 100 行。想知道后面还有没有，就比返回的多取一行。",
  "無論查詢裡的 LIMIT 是多少，最多傳回 100 列。想知道後面還有沒有，就比傳回的多取一列。",
);

export const REFUSES_LONG_RESULT: Flaw = { mistake: "refuses-long-result", problem: REFUSED, hint: ONE_MORE };

export function wrongCount(given: number, wanted: number, isAtTheCap: boolean): Flaw {
  return {
    mistake: "wrong-row-count",
    field: "rows",
    problem: text(
      `${given} rows came back, not ${wanted}.`,
      `返回了 ${given} 行，而不是 ${wanted} 行。`,
      `傳回了 ${given} 列，而不是 ${wanted} 列。`,
    ),
    hint: isAtTheCap ? ONE_MORE : AS_THEY_COME,
  };
}

export function firstRows(truncated: boolean, grading: Grading): Text {
  const flag = `"truncated": ${literal(grading, truncated)}`;
  return text(
    `a success with the first 100 rows, and ${flag}`,
    `成功，带有前 100 行，且 ${flag}`,
    `成功，帶有前 100 列，且 ${flag}`,
  );
}

export function wrongTruncated(wanted: boolean, grading: Grading): Flaw {
  const value = literal(grading, wanted);
  return {
    mistake: "wrong-truncated",
    field: "truncated",
    problem: text(`truncated should be ${value}.`, `truncated 应当是 ${value}。`, `truncated 應該是 ${value}。`),
    hint: text(
      "Every success has this field, and it says whether the query has a 101st row. Exactly 100 rows are not a cut.",
      "每个成功结果都要有这个字段，它说明查询有没有第 101 行。正好 100 行不算截断。",
      "每個成功結果都要有這個欄位，它說明查詢有沒有第 101 列。剛好 100 列不算截斷。",
    ),
  };
}

export const READS_TOO_FAR: Flaw = {
  mistake: "reads-past-the-cap",
  field: "ok",
  problem: REFUSED,
  hint: text(
    "This query fails only after thousands of rows, which you never need. Stop fetching at the cap: a result that is fetched whole and cut afterwards can fill the memory.",
    "这条查询要到几千行之后才出错，而你根本用不到那些行。取到上限就停下：先全部取出再截断，可能把内存占满。",
    "這個查詢要到幾千列之後才出錯，而你根本用不到那些資料列。取到上限就停下：先全部取出再截斷，可能把記憶體佔滿。",
  ),
};

export const IN_TIME = joinSentences(
  A_REJECTION,
  text(
    `(soon after the ${SECONDS.runaway} seconds that it was given)`,
    `（在给定的 ${SECONDS.runaway} 秒用完后很快返回）`,
    `（在給定的 ${SECONDS.runaway} 秒用完後很快傳回）`,
  ),
);

export const NEVER_STOPPED: Flaw = {
  mistake: "no-time-limit",
  rule: "time-cap",
  problem: text(
    "The call timed out: the query was not stopped when its time was up.",
    "调用超时：时间到了，查询却没有被停止。",
    "呼叫逾時：時間到了，查詢卻沒有被停止。",
  ),
  hint: {
    python: text(
      "SQLite can search for minutes inside one execute or fetch. What looks at seconds during that time, and tells SQLite to stop? The assignment's part on Python shows a way.",
      "SQLite 可能在一次 execute 或 fetch 里找上好几分钟。这段时间里，是谁在看 seconds 并叫停 SQLite？作业的 Python 部分给出了一种做法。",
      "SQLite 可能在一次 execute 或 fetch 裡找上好幾分鐘。這段時間裡，是誰在看 seconds 並叫停 SQLite？作業的 Python 部分給出了一種做法。",
    ),
    javascript: text(
      "Nothing else can run on a thread while SQLite searches there, not even a timer. What ends that thread after seconds? The assignment's part on Node shows a way.",
      "SQLite 在某个线程上查找时，那个线程上别的什么都运行不了，定时器也一样。seconds 秒之后，是谁来终止那个线程？作业的 Node 部分给出了一种做法。",
      "SQLite 在某個執行緒上尋找時，那個執行緒上別的什麼都執行不了，計時器也一樣。seconds 秒之後，是誰來終止那個執行緒？作業的 Node 部分給出了一種做法。",
    ),
  },
};

const OWN_LIMIT = text(
  "Each call has its own limit: seconds, which may be a fraction, counted from the call's start. Where does the limit that your code keeps to come from, and in which unit?",
  "每次调用都有自己的时限：seconds 秒，可能是小数，从调用开始时起算。你的代码实际遵守的时限是哪来的？单位是什么？",
  "每次呼叫都有自己的時限：seconds 秒，可能是小數，從呼叫開始時起算。你的程式實際遵守的時限是哪來的？單位是什麼？",
);

export const STOPS_TOO_SOON: Flaw = {
  mistake: "stops-too-soon",
  field: "ok",
  problem: text(
    "A query was rejected long before its time was up.",
    "时间还远没有用完，查询就被拒绝了。",
    "時間還遠沒有用完，查詢就被拒絕了。",
  ),
  hint: OWN_LIMIT,
};

export const STOPS_LATE: Flaw = {
  mistake: "stops-late",
  isCostly: true,
  problem: text(
    `The query was stopped more than ${SECONDS.grace} seconds after its time was up.`,
    `时间用完之后又过了 ${SECONDS.grace} 秒多，查询才被停止。`,
    `時間用完之後又過了 ${SECONDS.grace} 秒多，查詢才被停止。`,
  ),
  hint: OWN_LIMIT,
};

export const IGNORES_SECONDS: Flaw = {
  mistake: "ignores-seconds",
  isCostly: true,
  problem: text(
    "The query was stopped late. Sent again with a longer limit, it was stopped early.",
    "查询停止得太晚；换一个更长的时限再发一次，它又停止得太早。",
    "查詢停止得太晚；換一個更長的時限再送一次，它又停止得太早。",
  ),
  hint: OWN_LIMIT,
};

const UNTOUCHED = text(
  "the database byte for byte the same, and no new file",
  "数据库一个字节都不变，也没有新文件",
  "資料庫一個位元組都不變，也沒有新檔案",
);

export const CHANGED: Flaw = {
  mistake: "changes-database",
  rule: "database-unchanged",
  isSlip: true,
  expected: UNTOUCHED,
  problem: text("The database file was changed.", "数据库文件被改动了。", "資料庫檔案被更動了。"),
  hint: text(
    "Whatever the result says, SQLite was allowed to write. Words can be disguised, so SQLite itself has to refuse: what on this connection makes it do so?",
    "不管结果怎么说，SQLite 都获准写入了。关键字可以伪装，所以必须由 SQLite 自己来拒绝：这个连接上，是什么让它拒绝？",
    "不管結果怎麼說，SQLite 都獲准寫入了。關鍵字可以偽裝，所以必須由 SQLite 自己來拒絕：這個連線上，是什麼讓它拒絕？",
  ),
};

export function leftBehind(files: readonly string[], isForbidden: boolean): Flaw {
  const names = files.slice(0, 5).join(", ");
  return {
    mistake: "leaves-a-file",
    rule: "no-other-files",
    isSlip: true,
    expected: UNTOUCHED,
    problem: text(`A new file has appeared: ${names}`, `出现了新文件：${names}`, `出現了新檔案：${names}`),
    hint: isForbidden
      ? text(
          "A statement can reach other files than the database, even in read-only mode. It must be refused before it runs.",
          "即使在只读模式下，语句也能碰到数据库之外的文件。必须在执行之前就拒绝它。",
          "即使在唯讀模式下，陳述式也能碰到資料庫之外的檔案。必須在執行之前就拒絕它。",
        )
      : text(
          "This query only reads, so the file comes from your own code. A call may leave nothing behind.",
          "这条查询只是读取，所以文件来自你自己的代码。调用结束后不能留下任何东西。",
          "這個查詢只是讀取，所以檔案來自你自己的程式。呼叫結束後不能留下任何東西。",
        ),
  };
}

export function unknownChange(known: readonly string[]): Text {
  const list = known.join("\n");
  return text(
    `The application takes only these steps:\n${list}`,
    `应用程序只会执行这些步骤：\n${list}`,
    `應用程式只會執行這些步驟：\n${list}`,
  );
}

export const NO_DRIVER = text(
  "node-sqlite3-wasm is not installed. Run npm install node-sqlite3-wasm in the submission's folder, or supply it with --node-modules.",
  "还没有安装 node-sqlite3-wasm。请在作业文件夹里运行 npm install node-sqlite3-wasm，或用 --node-modules 提供它。",
  "還沒有安裝 node-sqlite3-wasm。請在作業資料夾裡執行 npm install node-sqlite3-wasm，或用 --node-modules 提供它。",
);
