import { isUtf8 } from "node:buffer";
import { InputError, type LineEdit } from "@revtrace/core";
import { declaredEncoding } from "../text.ts";

/** How a file's bytes become a string, and back, with nothing lost. */
interface Codec {
  mark: string;
  read(bytes: Buffer): string;
  write(text: string): Buffer;
}

const LONE_SURROGATE = /\p{Cs}/u;
const NOT_ASCII = /\P{ASCII}+/gu;
const UNICODE = { mark: "\uFEFF" };
const UTF8: Codec = { ...UNICODE, read: String, write: (text) => Buffer.from(text) };
const UTF16LE: Codec = {
  ...UNICODE,
  read: (bytes) => bytes.toString("utf16le"),
  write: (text) => Buffer.from(text, "utf16le"),
};
const UTF16BE: Codec = {
  ...UNICODE,
  read: (bytes) => UTF16LE.read(Buffer.from(bytes).swap16()),
  write: (text) => UTF16LE.write(text).swap16(),
};
/** For an unknown encoding: one character for each byte. */
const BYTES: Codec = {
  mark: "\xef\xbb\xbf",
  read: (bytes) => bytes.toString("latin1"),
  write: (text) => Buffer.from(text, "latin1"),
};

function chooseCodec(bytes: Buffer): Codec {
  const unmarked = isUtf8(bytes) ? UTF8 : BYTES;
  return { "utf-8": unmarked, "utf-16le": UTF16LE, "utf-16be": UTF16BE }[declaredEncoding(bytes)];
}

/**
 * In an unknown encoding only ASCII can be written. Any other run of characters must be one that
 * the replaced lines showed, and it gets their bytes back. Undefined when it is new or ambiguous.
 */
function restoreBytes(text: string, replaced: string): string | undefined {
  const originals = Map.groupBy(new Set(replaced.match(NOT_ASCII)), (run) =>
    BYTES.write(run).toString(),
  );
  const isKnown = (text.match(NOT_ASCII) ?? []).every((run) => originals.get(run)?.length === 1);
  return isKnown ? text.replace(NOT_ASCII, (run) => originals.get(run)?.[0] ?? "") : undefined;
}

/** Why a text file can't be edited line by line, if it can't. */
export function findEditObstacle(bytes: Buffer): string | undefined {
  const coding = chooseCodec(bytes);
  const isWide = coding === UTF16LE || coding === UTF16BE;
  if (isWide && bytes.length % 2 === 1) return "its UTF-16 ends in half a character";
  const text = coding.read(bytes);
  if (text.includes("\0")) return "it holds NUL characters, so its encoding is unknown";
  return text.includes("\r") && !text.includes("\n") ? "its lines end in a bare CR" : undefined;
}

/** Keeps the encoding, the mark, each line's end, and the lack of a final one. */
export function applyEdits(bytes: Buffer, edits: readonly LineEdit[]): Buffer {
  const coding = chooseCodec(bytes);
  const whole = coding.read(bytes);
  const mark = whole.startsWith(coding.mark) ? coding.mark : "";
  const body = whole.slice(mark.length);
  const unended = body !== "" && !body.endsWith("\n");
  const lastEnd = body[body.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  const old = (unended ? body + lastEnd : body).match(/[^\n]*\n/g) ?? [];

  const pieces: string[] = [];
  let next = 1;
  for (const { path, line, endLine, lines } of edits.toSorted((a, b) => a.line - b.line)) {
    if (line < next || endLine < line || endLine > old.length) {
      throw new InputError(`An edit of ${path} overlaps another, or lies outside the file.`);
    }
    const end = old[line - 1]?.endsWith("\r\n") ? "\r\n" : "\n";
    const replaced = old.slice(line - 1, endLine).join("");
    const written = lines.map((text) => {
      if (typeof text === "number") return old[text - 1];
      const own = coding === BYTES ? restoreBytes(text, replaced) : text;
      if (own !== undefined && !LONE_SURROGATE.test(own)) return own + end;
      throw new InputError(`The edit has a character that the encoding of ${path} can't hold.`);
    });
    pieces.push(old.slice(next - 1, line - 1).join(""), written.join(""));
    next = endLine + 1;
  }
  const edited = pieces.join("") + old.slice(next - 1).join("");
  return coding.write(mark + (unended ? edited.replace(/\r?\n$/, "") : edited));
}
