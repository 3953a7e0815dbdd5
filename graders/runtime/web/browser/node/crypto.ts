import { md5, sha1 } from "@noble/hashes/legacy";
import { sha256, sha512 } from "@noble/hashes/sha2";
import { Buffer } from "buffer";

const HASHES = { md5, sha1, sha256, sha512 };
const webcrypto = crypto;
const randomBytes = (size: number): Buffer => webcrypto.getRandomValues(Buffer.alloc(size));

function createHash(name: keyof typeof HASHES) {
  const state = HASHES[name].create();
  const hash = {
    update(content: string | Uint8Array) {
      state.update(content);
      return hash;
    },
    digest: (encoding?: BufferEncoding) =>
      encoding ? Buffer.from(state.digest()).toString(encoding) : Buffer.from(state.digest()),
  };
  return hash;
}

/** The browser's own is missing on a site that is served over plain HTTP. */
const randomUUID = (): string =>
  randomBytes(16)
    .toString("hex")
    .replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, "$1-$2-4$3-8$4-$5");

function randomInt(...bounds: number[]): number {
  const [least = 0, limit = 0] = bounds.length > 1 ? bounds : [0, ...bounds];
  return least + Math.floor(Math.random() * (limit - least));
}

const getRandomValues = webcrypto.getRandomValues.bind(webcrypto);

export default { createHash, randomBytes, randomUUID, randomInt, webcrypto, getRandomValues };
