import { text } from "toolgrade/kit";
import { mistake } from "../rules.ts";

export const THREADS = {
  notAList: mistake(
    "history-not-a-list",
    text("history did not return a list.", "history 返回的不是列表。", "history 傳回的不是串列。"),
    text(
      "It returns the thread's messages, oldest first. A new thread has an empty list.",
      "它返回线程里的消息，从旧到新。新线程返回空列表。",
      "它傳回對話串裡的訊息，由舊到新。新的對話串傳回空串列。",
    ),
  ),
  wrongMessage: (role: "user" | "assistant") =>
    mistake(
      `wrong-${role}-message`,
      text(
        "The history lacks a message, or has another in its place.",
        "历史里少了一条消息，或者这个位置上是别的消息。",
        "歷史裡少了一則訊息，或者這個位置上是別的訊息。",
      ),
      text(
        "The history is all that the model remembers. It has what was said and each run's calls, in order, before their results. Did a later step overwrite it?",
        "模型记得的只有这份历史。它按顺序记下说过的话和每次 run 的调用，调用排在结果之前。是不是被后面的步骤覆盖了？",
        "模型記得的只有這份歷史。它依序記下說過的話與每次 run 的呼叫，呼叫排在結果之前。是不是被後面的步驟蓋掉了？",
      ),
    ),
  extraMessage: mistake(
    "extra-message",
    text("The history has a message too many.", "历史里多了一条消息。", "歷史裡多了一則訊息。"),
    text(
      "A new thread starts empty, with a list of its own. say adds one message, and run adds one more than it has calls.",
      "新线程一开始是空的，并且有自己的列表。say 添加一条消息，run 添加的消息比调用多一条。",
      "新的對話串一開始是空的，而且有自己的串列。say 加入一則訊息，run 加入的訊息比呼叫多一則。",
    ),
  ),
  unanswered: mistake(
    "call-unanswered",
    text(
      "A call has no tool message with its id.",
      "有一个调用没有对应 id 的 tool 消息。",
      "有一個呼叫沒有對應 id 的 tool 訊息。",
    ),
    text(
      "Every call is answered in the thread that made it, also when it or another was rejected. An id is unique only within one run.",
      "每个调用都要在发起它的线程里得到回复，即使它或别的调用被拒绝了。id 只在同一次 run 之内不重复。",
      "每個呼叫都要在發起它的對話串裡得到回覆，即使它或別的呼叫被拒絕了。id 只在同一次 run 之內不重複。",
    ),
  ),
  contentNotJson: mistake(
    "content-not-json",
    text(
      "A tool message's content is not a result as JSON text.",
      "tool 消息的 content 不是结果的 JSON 文本。",
      "tool 訊息的 content 不是結果的 JSON 文字。",
    ),
    {
      python: text(
        "A model reads only text. Write the whole of what dispatch gave as JSON, once. str() writes Python, not JSON.",
        "模型只读得懂文本。请把 dispatch 给出的整个结果写成 JSON，而且只转换一次。str() 写出的是 Python，不是 JSON。",
        "模型只讀得懂文字。請把 dispatch 給出的整個結果寫成 JSON，而且只轉換一次。str() 寫出的是 Python，不是 JSON。",
      ),
      javascript: text(
        "A model reads only text. Wait for what dispatch gives, and write the whole of it as JSON, once.",
        "模型只读得懂文本。请等到 dispatch 给出结果，再把整个结果写成 JSON，而且只转换一次。",
        "模型只讀得懂文字。請等到 dispatch 給出結果，再把整個結果寫成 JSON，而且只轉換一次。",
      ),
    },
  ),
  wrongResult: mistake(
    "result-under-wrong-id",
    text(
      "The message under this id is not that call's result.",
      "这个 id 下的消息不是该调用的结果。",
      "這個 id 下的訊息不是該呼叫的結果。",
    ),
    text(
      "Calls can finish in any order, and other runs use the same ids. Keep each id together with its own call until the result is there.",
      "调用完成的先后不固定，别的 run 也会用到相同的 id。请让每个 id 始终跟着它自己的调用，直到拿到结果。",
      "呼叫完成的先後不固定，別的 run 也會用到相同的 id。請讓每個 id 始終跟著它自己的呼叫，直到拿到結果。",
    ),
  ),
  leak: mistake(
    "leak",
    text(
      "A message from another thread is in this history.",
      "这份历史里出现了另一个线程的消息。",
      "這份歷史裡出現了另一個對話串的訊息。",
    ),
    text(
      'That is one user reading another\'s conversation. Does each thread have an id and a list of its own? A field such as "the current thread" can change while a tool runs.',
      "这等于让一个用户看到了别人的对话。每个线程都有自己的 id 和列表吗？“当前线程”这样的字段，在工具执行期间可能被改掉。",
      "這等於讓一位使用者看到別人的對話。每個對話串都有自己的 id 與串列嗎？「目前的對話串」這樣的欄位，在工具執行期間可能被改掉。",
    ),
  ),
  returnsEarly: mistake(
    "run-returns-early",
    text(
      "run returned while one of its calls was still going.",
      "还有调用没完成，run 就返回了。",
      "還有呼叫沒完成，run 就傳回了。",
    ),
    {
      python: text(
        "The history is sent to the model as soon as run returns. Wait for every call: starting a thread or a task is not waiting for it.",
        "run 一返回，历史就会发给模型。请等待每个调用完成：启动线程或任务，不等于等它结束。",
        "run 一傳回，歷史就會送給模型。請等待每個呼叫完成：啟動執行緒或工作，不等於等它結束。",
      ),
      javascript: text(
        "The history is sent to the model as soon as run returns. Is every promise awaited? forEach doesn't wait for an async function.",
        "run 一返回，历史就会发给模型。每个 Promise 都等待了吗？forEach 不会等待 async 函数。",
        "run 一傳回，歷史就會送給模型。每個 Promise 都等待了嗎？forEach 不會等待 async 函式。",
      ),
    },
  ),
  heldUp: mistake(
    "held-up",
    text(
      "This step made no progress while another thread's call was waiting.",
      "另一个线程的调用还在等待时，这一步一直没有进展。",
      "另一個對話串的呼叫還在等待時，這一步一直沒有進展。",
    ),
    text(
      "One user's slow tool must not stop everybody else. Is a lock or a queue that all threads share held while a tool runs?",
      "一个用户的工具慢，不该让所有人都停下。工具执行期间，是不是占着所有线程共用的锁或队列？",
      "一位使用者的工具慢，不該讓所有人都停下。工具執行期間，是不是佔著所有對話串共用的鎖或佇列？",
    ),
  ),
};
