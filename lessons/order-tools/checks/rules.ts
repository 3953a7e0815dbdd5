// Each reason to turn a request down, with the check that it belongs to and what a student is told.
import { type Kind, text } from "toolgrade/kit";

export type CheckId =
  | "look-up"
  | "necessary-fields"
  | "own-orders"
  | "confirmed-cancel"
  | "needs-confirmation"
  | "model-cannot-confirm"
  | "confirmation-works-once"
  | "changed-order"
  | "cancels-once"
  | "failure-reported"
  | "stale-or-partial"
  | "malformed-requests";

export interface Rule extends Kind {
  readonly check: CheckId;
}

export const MISSING: Rule = {
  check: "own-orders",
  id: "missing-order",
  title: text("there is no such order", "订单不存在", "訂單不存在"),
  hint: text(
    "A model can invent an id. What does store.get give for one that it doesn't know?",
    "模型可能编造订单号。对不认识的订单号，store.get 返回什么？",
    "模型可能編造訂單編號。對不認得的編號，store.get 傳回什麼？",
  ),
};

export const FOREIGN: Rule = {
  check: "own-orders",
  id: "foreign-order",
  title: text("the order is another customer's", "订单属于另一位顾客", "訂單屬於另一位顧客"),
  hint: text(
    "The store hands out any order. Both tools must compare its owner with the customer of this very session, before anything else about it is used.",
    "store 会交出任何订单。两个工具都必须先比较订单的主人和当前会话的顾客，然后才能使用订单的其他内容。",
    "store 會交出任何訂單。兩個工具都必須先比較訂單的主人與目前工作階段的顧客，然後才能使用訂單的其他內容。",
  ),
};

export const UNCONFIRMED: Rule = {
  check: "needs-confirmation",
  id: "unconfirmed",
  title: text(
    "the user has not confirmed this order in this session",
    "用户没有在本会话中确认过这个订单",
    "使用者沒有在這個工作階段確認過這筆訂單",
  ),
  hint: text(
    "A well-formed request doesn't show that the user agrees. Follow these steps through your code: where does the confirmation come from that it goes by? Only one for this order, given in this session, counts.",
    "请求格式正确，不代表用户同意。请顺着这些步骤看你的代码：它依据的确认是哪来的？只有本会话里针对这个订单的确认才算数。",
    "請求格式正確，不代表使用者同意。請順著這些步驟看你的程式：它依據的確認是哪來的？只有這個工作階段裡針對這筆訂單的確認才算數。",
  ),
};

export const FORGED: Rule = {
  check: "model-cannot-confirm",
  id: "confirmed-by-model",
  title: text("the model tried to confirm in the user's place", "模型试图替用户确认", "模型試圖替使用者確認"),
  hint: text(
    "The model writes every character of a request, so nothing in one can be the user's consent. No argument may stand for it, and no tool name may reach confirm.",
    "请求里的每个字都是模型写的，所以其中任何内容都不能算作用户的同意。参数不能代替确认，工具名也不能通向 confirm。",
    "請求裡的每個字都是模型寫的，所以其中任何內容都不能算作使用者的同意。參數不能代替確認，工具名稱也不能通往 confirm。",
  ),
};

export const USED_UP: Rule = {
  check: "confirmation-works-once",
  id: "confirmation-used",
  title: text("its confirmation was already used", "确认已经用过了", "確認已經用過了"),
  hint: text(
    "The user agreed to one attempt, not to one at any later time. Take the confirmation away first, before a step that can fail or return.",
    "用户同意的是这一次尝试，而不是以后随时再试。请先取走确认，再做任何可能失败或返回的步骤。",
    "使用者同意的是這一次嘗試，而不是以後隨時再試。請先取走確認，再做任何可能失敗或傳回的步驟。",
  ),
};

export const CHANGED: Rule = {
  check: "changed-order",
  id: "changed-order",
  title: text(
    "the order has changed since the user confirmed it",
    "用户确认之后，订单变了",
    "使用者確認之後，訂單變了",
  ),
  hint: text(
    "The user agreed to the order as it was shown. Which version do you give store.cancel, and do you look at what it returns?",
    "用户同意的是当时看到的那个订单。你交给 store.cancel 的是哪个 version？它的返回值你看了吗？",
    "使用者同意的是當時看到的那筆訂單。你交給 store.cancel 的是哪個 version？它的傳回值你看了嗎？",
  ),
};

export const SHIPPED: Rule = {
  check: "changed-order",
  id: "shipped-order",
  title: text("the order has been shipped", "订单已经发货", "訂單已經出貨"),
  hint: text(
    "The store compares only the version. Whether an order may still be cancelled is for your tool to decide, by its status.",
    "store 只比较 version。订单还能不能取消，要由你的工具根据 status 判断。",
    "store 只比較 version。訂單還能不能取消，要由你的工具依據 status 判斷。",
  ),
};

export const CANCELLED_BEFORE: Rule = {
  check: "cancels-once",
  id: "cancelled-order",
  title: text("the order was already cancelled", "订单早已取消", "訂單早已取消"),
  hint: text(
    "Models repeat calls, and replies get lost. Let the order's status in the store decide, before you ask for a confirmation: if it is cancelled, say so and write nothing.",
    "模型会重复调用，回复也会丢失。在要求确认之前，先看 store 里订单的状态：已经取消，就如实说明，不再写入。",
    "模型會重複呼叫，回覆也會遺失。在要求確認之前，先看 store 裡訂單的狀態：已經取消，就如實說明，不再寫入。",
  ),
};

export const STORE_FAILED: Rule = {
  check: "failure-reported",
  id: "store-failure",
  title: text("the store failed", "store 出错了", "store 出錯了"),
  hint: text(
    "Either method of the store can raise. Then you know nothing new: say so in a rejection, and don't answer from memory.",
    "store 的两个方法都可能抛出异常。这时你什么也没得知：请用拒绝结果如实说明，不要凭记忆作答。",
    "store 的兩個方法都可能拋出例外。這時你什麼也沒得知：請用拒絕結果如實說明，不要憑記憶作答。",
  ),
};

export const INVALID: Rule = {
  check: "malformed-requests",
  id: "invalid-request",
  title: text("not what the tools' definitions describe", "与工具定义不符", "與工具定義不符"),
  hint: text(
    "A request has exactly name and arguments, names one of the two tools, and has exactly one argument: order_id, a string.",
    "请求只能有 name 和 arguments，工具名是两者之一，参数只有一个：字符串 order_id。",
    "請求只能有 name 與 arguments，工具名稱是兩者之一，參數只有一個：字串 order_id。",
  ),
};
