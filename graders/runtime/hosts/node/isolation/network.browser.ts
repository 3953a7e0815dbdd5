import { refusals } from "../../../web/browser/javascript/loopback.ts";

/** The worker has no network to guard, so all that is left is to say what was refused. */
export function guardNetwork(_load: unknown, _port: number, onRefused: (address: string) => void): void {
  refusals.report = onRefused;
}
