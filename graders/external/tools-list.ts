// The check of tools/list that a dispatcher lesson gains where it takes MCP servers.
import type { JsonObject } from "../base/json.ts";
import type { Call } from "../inputs/call.ts";
import { type Grading, type Verdict, verdict } from "../kit/check.ts";
import { acceptedBy, compareListing, type Listing, wrongSchema } from "../kit/mcp/listing.ts";
import type { McpRequests } from "./mcp-requests.ts";

/** The samples bear on the verdict, so they are the same in every run. */
const SEED = 1;

export function judgeListing(
  listing: Listing,
  { tools }: Grading,
  requests: McpRequests,
  allowsExtra = false,
): Verdict {
  const { space, carries } = requests;
  const all = [
    ...space.valid(SEED).map(({ raw }) => ({ raw, isValid: true })),
    ...space.malformed(SEED).map(({ raw }) => ({ raw, isValid: false })),
  ].flatMap(({ raw, isValid }) => (carries(raw) ? { call: JSON.parse(raw) as Call, isValid } : []));
  // So that a copy of the lesson's schema is always right.
  const samples = tools.flatMap(({ name, parameters }) => {
    const own = all.filter(({ call }) => call.name === name);
    const accepted = acceptedBy(
      parameters as JsonObject,
      own.map(({ call }) => call),
    );
    return own.filter(({ isValid }, index) => accepted[index] === isValid);
  });
  const names = tools.map(({ name }) => name);
  const disputed = compareListing(listing, names, samples, allowsExtra);
  return verdict(1, Array.isArray(disputed) ? disputed[0] && wrongSchema(disputed[0]) : disputed);
}
