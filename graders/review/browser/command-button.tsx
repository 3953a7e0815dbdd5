import type { JSX } from "preact";
import { type Command, type Desk, keyName } from "./commands.ts";

export function CommandButton({ command, desk }: { readonly command: Command; readonly desk: Desk }): JSX.Element {
  return (
    <button
      type="button"
      disabled={command.can?.(desk) === false}
      aria-keyshortcuts={command.key}
      onClick={() => command.run(desk)}
    >
      {command.label}
      <kbd>{keyName(command)}</kbd>
    </button>
  );
}
