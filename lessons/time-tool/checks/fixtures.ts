// The three requests that the lesson itself rejects.
import { type Kind, text } from "toolgrade/kit";
import requests from "../fixtures.json" with { type: "json" };

export const REJECTED = {
  location: {
    raw: JSON.stringify(requests["reject-unknown-location"]),
    id: "unknown-location",
    title: text("a location that the tool doesn't know", "工具不认识的地点", "工具不認識的地點"),
    hint: text(
      "Only two locations are supported. What does your code do with any other? A default would be a made-up answer.",
      "只支持两个地点。遇到别的地点，你的代码会怎么做？给默认值就等于编造答案。",
      "只支援兩個地點。遇到別的地點，你的程式會怎麼做？給預設值就等於編造答案。",
    ),
  },
  tool: {
    raw: JSON.stringify(requests["reject-unknown-tool"]),
    id: "unknown-tool",
    title: text("a tool that is not on offer", "未提供的工具", "未提供的工具"),
    hint: text(
      "The request says which tool it wants. Compare that name with the tools that you allow, before anything runs.",
      "请求里写明了它想用哪个工具。执行任何东西之前，先把这个名称和你允许的工具对照。",
      "請求裡寫明了它想用哪個工具。執行任何東西之前，先把這個名稱和你允許的工具對照。",
    ),
  },
  type: {
    raw: JSON.stringify(requests["reject-wrong-type"]),
    id: "number-as-location",
    title: text(
      "a number in place of the location's text",
      "location 应是文本，却给了数字",
      "location 應是文字，卻給了數字",
    ),
    hint: text(
      "A JSON parser accepts any type. Check the location's type yourself, and don't guess what a number might mean.",
      "JSON 解析器什么类型都接受。请自己检查 location 的类型，不要去猜数字是什么意思。",
      "JSON 剖析器什麼型別都接受。請自己檢查 location 的型別，不要去猜數字是什麼意思。",
    ),
  },
} satisfies Record<string, Kind & { raw: string }>;
