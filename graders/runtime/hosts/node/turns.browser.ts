export { nextTask as endTurn } from "../../web/browser/node/event-loop.ts";
