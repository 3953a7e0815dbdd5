import type { Place } from "../program.ts";

/** Where a program's two folders lie in its worker. */
export const FOLDERS: Readonly<Record<Place, string>> = { files: "/submission", scratch: "/tmp" };
