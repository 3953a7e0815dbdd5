import { FOLDERS } from "../../folders.ts";

export default { EOL: "\n", tmpdir: () => FOLDERS.scratch, homedir: () => FOLDERS.scratch, platform: () => "linux" };
