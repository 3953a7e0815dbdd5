import { type LoopCall, loopRubric } from "toolgrade/kit";
import { clockOutputs, givesATime, TIME_OF_DAY, TOOL } from "./clock.ts";

const timeIn = (location: string): LoopCall => ({ name: TOOL, arguments: { location } });

export default loopRubric({
  tools: [
    {
      name: TOOL,
      parameters: { type: "object", properties: { location: { type: "string" } }, required: ["location"] },
    },
  ],
  calls: ["Lisbon", "Nairobi", "Oslo", "Lima"].map(timeIn),
  oddCalls: [
    "São Paulo",
    "台北",
    "Paris, Texas",
    "America/Argentina/Buenos_Aires",
    "St. John's (NL)",
    " Cape  Town ",
  ].map(timeIn),
  outputs: clockOutputs,
  inventsOutput: givesATime,
  checksInTool: true,
  question(calls) {
    const places = [...new Set(calls.map((call) => call.arguments.location))];
    return `Could you tell me the time ${places.length > 0 ? `in ${places.join(" and ")}` : "over there"}?`;
  },
  improvise: (question) => placesIn(question).map(timeIn),
  tell(call, result) {
    const [time] = TIME_OF_DAY.exec(result) ?? [];
    return call && time ? `In ${call.arguments.location} it is ${time}.` : "One lookup gave me no time.";
  },
});

function placesIn(question: string): string[] {
  const [, english] = /\btime\b.*?\b(?:in|at)\s+(.+?)(?:\s+(?:right\s+)?now)?\s*(?:[?.!]|$)/is.exec(question) ?? [];
  const chinese = /几点|幾點|时间|時間/.test(question)
    ? question.replace(/(?:几点|幾點|时间|時間).*|[请請][问問]|[现現]在|[当當]前|目前|分[别別]|的|是|什[么麼]/gs, "")
    : "";
  const places = (english ?? chinese).split(/,|\band\b|[，、和与與]/).map((each) => each.trim());
  return [...new Set(places)].filter(Boolean);
}
