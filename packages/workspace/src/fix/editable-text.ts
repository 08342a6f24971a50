import { isUtf8 } from "node:buffer";
import { InputError, type LineEdit } from "@revtrace/core";
import { decode } from "../text.ts";

/** How a file's bytes become a string, and back, with nothing lost. */
interface Coding {
  mark: string;
  read(bytes: Buffer): string;
  write(text: string): Buffer;
  /** What it can't hold. */
  foreign: RegExp;
}

const LONE_SURROGATE = /\p{Cs}/u;
const UNICODE = { mark: "\uFEFF", foreign: LONE_SURROGATE };
const UTF8: Coding = { ...UNICODE, read: String, write: (text) => Buffer.from(text) };
const UTF16LE: Coding = {
  ...UNICODE,
  read: (bytes) => bytes.toString("utf16le"),
  write: (text) => Buffer.from(text, "utf16le"),
};
const UTF16BE: Coding = {
  ...UNICODE,
  read: (bytes) => UTF16LE.read(Buffer.from(bytes).swap16()),
  write: (text) => UTF16LE.write(text).swap16(),
};
const LATIN1: Coding = {
  mark: "\xef\xbb\xbf",
  read: (bytes) => bytes.toString("latin1"),
  write: (text) => Buffer.from(text, "latin1"),
  foreign: /[\u0100-\u{10ffff}]/u,
};

function codingOf(bytes: Buffer): Coding {
  if (isUtf8(bytes)) return UTF8;
  const marked = bytes[0] !== 0xef && decode(bytes).startsWith("\uFEFF");
  if (!marked) return LATIN1;
  return bytes[0] === 0xff ? UTF16LE : UTF16BE;
}

function isUtf8Line(line: string): boolean {
  return isUtf8(LATIN1.write(line));
}

/** A stray byte makes only its own line Latin-1, as `decode` reads it. Takes lines read as Latin-1. */
function hasUtf8(lines: readonly string[]): boolean {
  return lines.some((line) => /[\x80-\xff]/.test(line) && isUtf8Line(line));
}

/** Why a text file can't be edited line by line, if it can't. */
export function obstacleIn(bytes: Buffer): string | undefined {
  const coding = codingOf(bytes);
  const isWide = coding === UTF16LE || coding === UTF16BE;
  if (isWide && bytes.length % 2 === 1) return "its UTF-16 ends in half a character";
  const text = coding.read(bytes);
  if (text.includes("\0")) return "it holds NUL characters, so its encoding is unknown";
  return text.includes("\r") && !text.includes("\n") ? "its lines end in a bare CR" : undefined;
}

/** Without their ends or a byte order mark. */
export function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** Keeps the encoding, the mark, each line's end, and the lack of a final one. */
export function applyEdits(bytes: Buffer, edits: readonly LineEdit[]): Buffer {
  const coding = codingOf(bytes);
  const whole = coding.read(bytes);
  const mark = whole.startsWith(coding.mark) ? coding.mark : "";
  const body = whole.slice(mark.length);
  const unended = body !== "" && !body.endsWith("\n");
  const lastEnd = body[body.lastIndexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  const old = (unended ? body + lastEnd : body).match(/[^\n]*\n/g) ?? [];

  const isMixed = coding === LATIN1 && (mark !== "" || hasUtf8(old));

  const pieces: string[] = [];
  let next = 1;
  for (const { path, line, endLine, lines } of edits.toSorted((a, b) => a.line - b.line)) {
    if (line < next || endLine < line || endLine > old.length) {
      throw new InputError(`An edit of ${path} overlaps another, or lies outside the file.`);
    }
    const end = old[line - 1]?.endsWith("\r\n") ? "\r\n" : "\n";
    const own = isMixed && old.slice(line - 1, endLine).every(isUtf8Line) ? UTF8 : coding;
    const written = lines.map((text) => {
      if (typeof text === "number") return old[text - 1];
      if (!own.foreign.test(text)) return coding.read(own.write(text + end));
      throw new InputError(`The edit has a character that the encoding of ${path} can't hold.`);
    });
    pieces.push(old.slice(next - 1, line - 1).join(""), written.join(""));
    next = endLine + 1;
  }
  const edited = pieces.join("") + old.slice(next - 1).join("");
  return coding.write(mark + (unended ? edited.replace(/\r?\n$/, "") : edited));
}
