import path from "path-browserify";

const win32 = { isAbsolute: (text: string): boolean => /^([a-z]:)?[\\/]/i.test(text) };

export default { ...path, win32 };
