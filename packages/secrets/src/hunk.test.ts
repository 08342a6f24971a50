import { expect, it } from "vitest";
import { isMasked, maskHunk } from "./index.ts";

const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
const line = (kind, text) => ({ kind, text });

it("returns a hunk with no secret as it came", () => {
  const hunk = { section: "def main():", lines: [line("added", "retries = 3")] };
  expect(maskHunk(hunk)).toBe(hunk);
});

it("masks a key whose lines have the other side's between them, and keeps other fields", () => {
  const lines = [
    line("context", "-----BEGIN PRIVATE KEY-----"),
    line("deleted", "paste your key here;"),
    { ...line("added", KEY_LINE), newLine: 2 },
  ];
  const masked = maskHunk({ section: "", newStart: 1, lines });
  expect(masked).toEqual({
    section: "",
    newStart: 1,
    lines: [lines[0], lines[1], { ...lines[2], text: "[REDACTED:private_key]" }],
  });
  expect(masked.lines.map(({ text }) => isMasked(text))).toEqual([false, false, true]);
});

it("drops a heading that is a line of a key", () => {
  expect(maskHunk({ section: KEY_LINE, lines: [] }).section).toBe("");
});
