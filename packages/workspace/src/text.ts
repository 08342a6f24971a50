import { isUtf8 } from "node:buffer";
import { isKnownBinary } from "@revtrace/core";

const UTF16_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
/** Random bytes, as in compressed data, hold five times this share of control characters. */
const MAX_CONTROL_SHARE = 0.02;

/**
 * UTF-16 by its byte order mark, otherwise UTF-8. A line that isn't UTF-8 is read as Latin-1,
 * which keeps every byte distinct and leaves the other lines alone.
 */
export function decode(bytes: Buffer): string {
  const utf16 = UTF16_BY_MARK[bytes.toString("hex", 0, 2)];
  // UTF-16 has no long run of ASCII bytes. A script could have, behind a false mark.
  if (utf16 && !/[ -~]{40}/.test(bytes.toString("latin1")))
    return new TextDecoder(utf16, { ignoreBOM: true }).decode(bytes);
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(/[^\n]+/g, (line) => {
    const lineBytes = Buffer.from(line, "latin1");
    return isUtf8(lineBytes) ? lineBytes.toString() : line;
  });
}

/** A file's text, or null for a true binary. Unlike git, a NUL byte alone doesn't make one. */
export function textOf(path: string, bytes: Buffer): string | null {
  if (!bytes.includes(0)) return decode(bytes);
  const sample = decode(bytes.subarray(0, 65_536));
  let [nuls, controls] = [0, 0];
  for (let index = 0; index < sample.length; index++) {
    const code = sample.charCodeAt(index);
    if (code === 0) nuls++;
    else if (code < 9 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  // A source file may be padded with any number of NULs. Under a binary's name they count too.
  const isText = isKnownBinary(path)
    ? isUtf8(bytes) && nuls + controls < sample.length * MAX_CONTROL_SHARE
    : controls < (sample.length - nuls) * MAX_CONTROL_SHARE;
  return isText ? decode(bytes) : null;
}
