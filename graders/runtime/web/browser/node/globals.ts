// Imported first, since the packages that stand in for Node's modules expect these.
import { Buffer } from "buffer";
import process from "./process.ts";

Object.assign(globalThis, { global: globalThis, process, Buffer });
