import { sha256 as hashOf } from "@noble/hashes/sha2";

/** The SHA-256 of a text's UTF-8, or of bytes. */
export function sha256(content: string | Uint8Array, encoding: "hex" | "base64" = "hex"): string {
  const bytes = [...hashOf(content)];
  return encoding === "hex"
    ? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")
    : btoa(String.fromCharCode(...bytes));
}
