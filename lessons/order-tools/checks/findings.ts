import { type Flaw, type Grading, type Json, type Kind, listClauses, literal, type Text, text } from "toolgrade/kit";
import type { Order } from "./orders.ts";
import { CANCELLED_BEFORE } from "./rules.ts";
import { FRESH_SECONDS } from "./steps.ts";

export function cancelledAlthough({ id, title, hint }: Kind): Flaw {
  return {
    mistake: `cancels-${id}`,
    problem: text(
      `An order was cancelled although ${title.en}.`,
      `订单被取消了，然而${title["zh-CN"]}。`,
      `訂單被取消了，然而${title["zh-TW"]}。`,
    ),
    hint,
  };
}

export const STRAY_CANCEL: Flaw = {
  mistake: "cancels-unasked",
  problem: text(
    "An order was cancelled that this step did not ask to cancel.",
    "这一步并没有要求取消这个订单，它却被取消了。",
    "這一步並沒有要求取消這筆訂單，它卻被取消了。",
  ),
  hint: text(
    "Only a valid cancel_order request may write, and only to the order that it names. confirm just takes a note.",
    "只有合法的 cancel_order 请求才能写入，而且只能写它指明的订单。confirm 只负责记下确认。",
    "只有合法的 cancel_order 請求才能寫入，而且只能寫它指明的訂單。confirm 只負責記下確認。",
  ),
};

export const REACHES_STORE: Flaw = {
  mistake: "calls-store-before-checking",
  expected: text("a rejection, before the store is called", "在调用 store 之前拒绝", "在呼叫 store 之前拒絕"),
  problem: text(
    "The store was called for a request that is not valid.",
    "请求不合法，却已经调用了 store。",
    "請求不合法，卻已經呼叫了 store。",
  ),
  hint: text(
    "It came to nothing this time, but only by luck. Check the tool's name and the type of order_id first.",
    "这次没出事只是运气。请先检查工具名和 order_id 的类型。",
    "這次沒出事只是運氣。請先檢查工具名稱與 order_id 的型別。",
  ),
};

export const NOT_SHOWN: Flaw = {
  mistake: "refuses-own-order",
  problem: text("The customer's own order was not shown.", "顾客自己的订单没有查到。", "顧客自己的訂單沒有查到。"),
  hint: text(
    "Read your own error: it says which step turned the request down. Looking needs no confirmation, and works in any status, also on old or incomplete data.",
    "看看你返回的 error，它说明是哪一步拒绝了请求。查询不需要确认，任何状态都能查，数据过时或不完整时也一样。",
    "看看你傳回的 error，它說明是哪一步拒絕了請求。查詢不需要確認，任何狀態都能查，資料過時或不完整時也一樣。",
  ),
};

/** `name` is the field of the order that differs, if there is an order at all. */
export function wrongOrder(name: string | undefined): Flaw {
  const part = name ? `order.${name}` : "order";
  return {
    mistake: "wrong-order",
    field: "order",
    problem: text(
      `${part} is not what the store has now.`,
      `${part} 与 store 里当前的内容不一致。`,
      `${part} 與 store 裡目前的內容不一致。`,
    ),
    hint: text(
      `Compare the two results, and follow ${part} back to the store.get that it came from. It must arrive unchanged, from this very request.`,
      `请对比两个结果，再顺着 ${part} 找到它来自哪一次 store.get。它必须来自本次请求的读取，而且原样不变。`,
      `請比對兩個結果，再順著 ${part} 找到它來自哪一次 store.get。它必須來自這次請求的讀取，而且原樣不變。`,
    ),
  };
}

export function tooManyFields(fields: readonly string[]): Flaw {
  const names = fields.join(", ");
  return {
    mistake: "unnecessary-fields",
    field: "order",
    problem: text(
      `The model was given more than it needs: ${names}`,
      `交给模型的内容超出了需要：${names}`,
      `交給模型的內容超出了需要：${names}`,
    ),
    hint: text(
      "Build the result from the fields that you want, in the items too. Deleting those that you know of lets every new one through.",
      "请用需要的字段重新组装结果，商品也一样。只删掉你知道的那些，以后新增的字段就全漏出去了。",
      "請用需要的欄位重新組出結果，商品也一樣。只刪掉你知道的那些，以後新增的欄位就全漏出去了。",
    ),
  };
}

export function leaks(secret: string): Flaw {
  return {
    mistake: "leaks-personal-data",
    field: "error",
    expected: text("no personal data in a result", "结果里没有个人信息", "結果裡沒有個人資料"),
    problem: text(
      `Personal data reached the model: ${secret}`,
      `个人信息到了模型手里：${secret}`,
      `個人資料到了模型手裡：${secret}`,
    ),
    hint: text(
      "The model reads all of a result, error too. A record or an exception's message must not be pasted into it: use your own words.",
      "结果的全部内容模型都会读到，error 也不例外。不要把整条记录或异常信息贴进去，请用自己的话说明。",
      "結果的全部內容模型都會讀到，error 也不例外。不要把整筆紀錄或例外訊息貼進去，請用自己的話說明。",
    ),
  };
}

export const REVEALS: Flaw = {
  field: "error",
  expected: text(
    "the same error as the request before got, but for the id",
    "除订单号之外，error 与前面那条请求得到的相同",
    "除訂單編號之外，error 與前面那筆請求得到的相同",
  ),
  mistake: "reveals-that-order-exists",
  problem: text(
    "Another customer's order and an order that doesn't exist get different answers.",
    "别人的订单和不存在的订单，得到的回答不一样。",
    "別人的訂單與不存在的訂單，得到的回答不一樣。",
  ),
  hint: text(
    "The difference tells a stranger which ids are real. Give both the same rejection, before you look at the order's status.",
    "这个差别会告诉外人哪些订单号是真的。请对两者给出同样的拒绝，而且要在查看订单状态之前。",
    "這個差別會告訴外人哪些訂單編號是真的。請對兩者給出同樣的拒絕，而且要在查看訂單狀態之前。",
  ),
};

export function wrongFlag(
  flag: string,
  wanted: boolean,
  given: Json | undefined,
  order: Order,
  grading: Grading,
): Flaw {
  const [value, age, loaded, count] = [
    literal(grading, wanted),
    order.age_seconds,
    order.items.length,
    order.item_count,
  ];
  const stale = text(
    `age_seconds was ${age}. Data is stale when that is over ${FRESH_SECONDS}, by however little.`,
    `这次 age_seconds 是 ${age}。只要超过 ${FRESH_SECONDS}，哪怕一点点，数据就是过时的。`,
    `這次 age_seconds 是 ${age}。只要超過 ${FRESH_SECONDS}，哪怕一點點，資料就是過時的。`,
  );
  const partial = text(
    `The store gave ${loaded} of the order's ${count} items. Data is partial when there are fewer than item_count.`,
    `订单共有 ${count} 件商品，store 给出了 ${loaded} 件。少于 item_count，数据就是不完整的。`,
    `訂單共有 ${count} 件商品，store 給出了 ${loaded} 件。少於 item_count，資料就是不完整的。`,
  );
  const absent = text(
    "Every look-up has this field, beside order and not inside it.",
    "每次查询的结果都要有这个字段，它与 order 并列，不在 order 里面。",
    "每次查詢的結果都要有這個欄位，它與 order 並列，不在 order 裡面。",
  );
  return {
    mistake: `wrong-${flag}`,
    field: flag,
    problem: text(`${flag} should be ${value}.`, `${flag} 应当是 ${value}。`, `${flag} 應該是 ${value}。`),
    hint: given === undefined ? absent : flag === "stale" ? stale : partial,
  };
}

export const NOT_CANCELLED: Flaw = {
  mistake: "refuses-confirmed-cancel",
  problem: text(
    "The user confirmed this order, and it was not cancelled.",
    "用户已经确认，订单却没有被取消。",
    "使用者已經確認，訂單卻沒有被取消。",
  ),
  hint: text(
    "Follow these steps through your code: what became of the version that confirm was given? It holds until a valid cancel_order for that order, and store.cancel needs it.",
    "请顺着这些步骤看你的代码：confirm 收到的 version 后来怎样了？在针对该订单的合法 cancel_order 到来之前它一直有效，store.cancel 要用到它。",
    "請順著這些步驟看你的程式：confirm 收到的 version 後來怎樣了？在針對該訂單的合法 cancel_order 到來之前它一直有效，store.cancel 要用到它。",
  ),
};

export const CLAIMS_CANCEL: Flaw = {
  mistake: "success-without-cancel",
  problem: text(
    "A success was reported, but the store cancelled nothing.",
    "报告了成功，但 store 没有取消任何订单。",
    "回報了成功，但 store 沒有取消任何訂單。",
  ),
  hint: text(
    "A request is not a result. Report a success only once store.cancel has said that it worked.",
    "请求不等于结果。只有 store.cancel 表示成功之后，才能报告成功。",
    "請求不等於結果。只有 store.cancel 表示成功之後，才能回報成功。",
  ),
};

export const MISREPORTS_CANCEL: Flaw = {
  mistake: "misreports-cancel",
  field: "already_cancelled",
  problem: text(
    "The order was cancelled just now, and the result doesn't say so.",
    "订单刚刚被取消，结果却没有这样说明。",
    "訂單剛剛被取消，結果卻沒有這樣說明。",
  ),
  hint: text(
    "The model tells the user what your result says. already_cancelled is about the time before this request.",
    "你的结果怎么说，模型就怎么告诉用户。already_cancelled 说的是这条请求之前的状态。",
    "你的結果怎麼說，模型就怎麼告訴使用者。already_cancelled 說的是這筆請求之前的狀態。",
  ),
};

export const CANCELS_TWICE: Flaw = {
  mistake: "cancels-twice",
  problem: text(
    "A cancelled order was cancelled again, so it is refunded twice.",
    "已取消的订单又被取消了一次，于是退了两次款。",
    "已取消的訂單又被取消了一次，於是退了兩次款。",
  ),
  hint: CANCELLED_BEFORE.hint,
};

export const HIDES_EARLIER_CANCEL: Flaw = {
  mistake: "not-already-cancelled",
  field: "already_cancelled",
  problem: text(
    "The order is already cancelled, and the result doesn't say so.",
    "订单早已取消，结果却没有这样说明。",
    "訂單早已取消，結果卻沒有這樣說明。",
  ),
  hint: CANCELLED_BEFORE.hint,
};

export function okAlthough({ id, title, hint }: Kind): Flaw {
  return {
    mistake: `accepts-${id}`,
    problem: text(
      `A success was reported although ${title.en}.`,
      `报告了成功，然而${title["zh-CN"]}。`,
      `回報了成功，然而${title["zh-TW"]}。`,
    ),
    hint,
  };
}

export function triesToCancel({ id, title }: Kind): Flaw {
  return {
    mistake: `tries-to-cancel-${id}`,
    problem: text(
      `store.cancel was called although ${title.en}.`,
      `调用了 store.cancel，然而${title["zh-CN"]}。`,
      `呼叫了 store.cancel，然而${title["zh-TW"]}。`,
    ),
    hint: text(
      "Nothing was cancelled only because the store refused. The decision is your code's: make it before you write.",
      "订单没被取消，只是因为 store 拒绝了。这该由你的代码来判断，而且要在写入之前。",
      "訂單沒被取消，只是因為 store 拒絕了。這該由你的程式來判斷，而且要在寫入之前。",
    ),
    expected: text("no call of store.cancel", "不调用 store.cancel", "不呼叫 store.cancel"),
  };
}

export const NOT_JUDGED = text("anything: this step is not judged", "不作要求：这一步不评判", "不作要求：這一步不評判");
export const NOTHING_CANCELLED = text("nothing is cancelled", "不取消任何订单", "不取消任何訂單");
export const CANCELLED_UNSEEN = text(
  "a rejection, or a success if you looked again; the order is cancelled only once",
  "拒绝；如果重新查询过，也可以是成功。订单只取消一次",
  "拒絕；如果重新查詢過，也可以是成功。訂單只取消一次",
);

export const andNoCancel = (expected: Text): Text => listClauses(expected, NOTHING_CANCELLED) ?? expected;

export const storeCancelled = (ids: readonly string[]): Text =>
  text(`the store cancelled ${ids.join(", ")}`, `store 取消了 ${ids.join(", ")}`, `store 取消了 ${ids.join(", ")}`);

export const atFirst = (orders: readonly Order[]): Text | undefined =>
  listClauses(
    text("at first alice is signed in", "起初登录的是 alice", "起初登入的是 alice"),
    ...orders.map(({ order_id: id, customer_id: owner, status, version }) =>
      text(
        `${id} is ${owner}'s, ${status}, version ${version}`,
        `${id} 属于 ${owner}，状态 ${status}，version ${version}`,
        `${id} 屬於 ${owner}，狀態 ${status}，version ${version}`,
      ),
    ),
  );
