const { z } = require("zod");

const tool = ({ parameters, ...rest }) => ({ ...rest, schema: parameters.strict() });

const Toolset = () => {
  const functions = [];
  const hosted = [];
  const free = (name) => {
    if (hosted.includes(name) || functions.some((each) => each.name === name)) throw new Error("taken");
  };
  return {
    add(added) {
      free(added.name);
      functions.push(added);
    },
    add_hosted(type) {
      free(type);
      hosted.push(type);
    },
    definitions: () => [
      ...hosted.map((type) => ({ type })),
      ...functions.map(({ name, description, schema }) => ({
        type: "function",
        function: { name, description, parameters: z.toJSONSchema(schema, { io: "input", target: "draft-7" }) },
      })),
    ],
    dispatch: (name, text) =>
      Promise.resolve()
        .then(() => {
          const found = functions.find((each) => each.name === name);
          return found.execute(found.schema.parse(JSON.parse(text)));
        })
        .then(
          (value) => ({ ok: true, value }),
          (error) => ({ ok: false, error: String(error) }),
        ),
  };
};

function Threads(toolset) {
  const all = [];
  this.create = () => all.push([]);
  this.history = (id) => structuredClone(all[id - 1]);
  this.say = (id, content) => all[id - 1].push({ role: "user", content });
  this.run = async (id, calls) => {
    all[id - 1].push({ role: "assistant", tool_calls: calls });
    for (const call of calls) {
      await new Promise((done) => setTimeout(done, 5));
      const limit = new Promise((done) => setTimeout(done, 30000, { ok: false, error: "too slow" }));
      const result = await Promise.race([toolset.dispatch(call.name, call.arguments), limit]);
      all[id - 1].push({ role: "tool", tool_call_id: call.id, content: JSON.stringify(result) });
    }
  };
}

module.exports = { tool, Toolset, Threads };
