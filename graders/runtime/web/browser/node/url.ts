import path from "path-browserify";

const pathToFileURL = (file: string): URL =>
  new URL(`file://${path.resolve(file).replace(/[%#?\\\n\r\t]/g, encodeURIComponent)}`);

function fileURLToPath(url: string | URL): string {
  const { protocol, pathname } = new URL(url);
  if (protocol !== "file:") throw new TypeError("The URL must be of scheme file");
  return decodeURIComponent(pathname);
}

export default { URL, URLSearchParams, pathToFileURL, fileURLToPath };
