import NODE_EXPORTS from "build:node-exports";

/** Whoever runs code supplies what it may require. */
export const loader = {
  require: (specifier: string): unknown => {
    throw notFound(specifier);
  },
};

export const notFound = (specifier: string): Error =>
  Object.assign(new Error(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });

const isBuiltin = (specifier: string): boolean =>
  specifier.startsWith("node:") || Object.hasOwn(NODE_EXPORTS, specifier);

function resolve(specifier: string): never {
  throw notFound(specifier);
}

const createRequire = () =>
  Object.assign((specifier: string) => loader.require(specifier), {
    resolve: Object.assign(resolve, { paths: () => [] }),
  });

export default { isBuiltin, createRequire, syncBuiltinESMExports() {} };
