import { fs } from "memfs";

export default { ...fs };
