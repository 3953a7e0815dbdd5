// Definitions as a model's service takes them. A lesson must not ask for a request that the service refuses.
import type { Json, JsonObject } from "../../../base/json.ts";
import { type Text, text } from "../../../base/text.ts";
import { isName } from "../../../kit/model/protocol.ts";
import { schemasIn } from "../../../kit/model/tool-definition.ts";
import type { ToolDefinition } from "../../../schemas/tools.generated.ts";
import type { Definitions } from "../definitions.ts";

const renamed = (old: string, name: string): Text =>
  text(
    `${old} is called ${name} in this lesson: a model's service takes only a-z, A-Z, 0-9, _ and - in a tool's name, and at most 64 of them.`,
    `${old} 在本课程里改名为 ${name}：模型服务只接受由 a-z、A-Z、0-9、_ 和 - 组成、不超过 64 个字符的工具名。`,
    `${old} 在本課程裡改名為 ${name}：模型服務只接受由 a-z、A-Z、0-9、_ 與 - 組成、不超過 64 個字元的工具名稱。`,
  );

export function asOffered({ tools, notes }: Definitions): Definitions {
  const taken = new Set(tools.map(({ name }) => name));
  const renamings: Text[] = [];
  const offered = tools.map(({ name: old, description, parameters }): ToolDefinition => {
    let name = old;
    if (!isName(old)) {
      const stem = old.replace(/[^\w-]+/g, "_").replace(/^_|_$/g, "") || "tool";
      for (let count = 1; taken.has(name); count++) name = stem.slice(0, 60) + (count > 1 ? `_${count}` : "");
      taken.add(name);
      renamings.push(renamed(old, name));
    }
    const schema: JsonObject = { ...structuredClone(parameters as JsonObject), type: "object" };
    for (const [, each] of schemasIn(schema))
      if (each.type === "array" && !each.prefixItems) (each as Record<string, Json>).items ??= {};
    return { name, description: description?.trim() || old.replace(/[._-]+/g, " "), parameters: schema };
  });
  return { tools: offered, notes: [...notes, ...renamings] };
}
