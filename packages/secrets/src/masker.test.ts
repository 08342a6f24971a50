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

it.each([
  ["deleted", "added"],
  ["added", "deleted"],
])("masks a credential that is named on a line %s, and bare on one %s", (named, bare) => {
  const lines = [line(named, 'password = "Xk9f2Lq7Zp4w"'), line(bare, 'connect("Xk9f2Lq7Zp4w")')];
  expect(maskHunk({ section: "", lines }, { path: "db.py" }).lines).toEqual([
    line(named, 'password = "[REDACTED:password]"'),
    line(bare, 'connect("[REDACTED:password]")'),
  ]);
});

it("masks a credential that the heading names, where a line has it bare", () => {
  const lines = [line("added", 'connect("Xk9f2Lq7Zp4w")')];
  expect(maskHunk({ section: 'password = "Xk9f2Lq7Zp4w"', lines }, { path: "db.py" })).toEqual({
    section: 'password = "[REDACTED:password]"',
    lines: [line("added", 'connect("[REDACTED:password]")')],
  });
});
