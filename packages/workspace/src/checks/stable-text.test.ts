import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_TEXT_CHARS, toStableText } from "./stable-text.ts";

const PLACES = { roots: ["/tmp/a b/app", "/app"], temp: "/tmp/t1" };

test.for([
  ["\u001b[31mred\u001b[0m\r\n\r\nnext", "red\nnext"],
  ["at file:///tmp/a%20b/app/src/a.js:1 in /tmp/a b/app", "at src/a.js:1 in ."],
  ["../../../app/.venv/x.py, /apple and src/app/x.py", ".venv/x.py, /apple and src/app/x.py"],
  ["open /tmp/t1/TestSave123456/001/a: denied", "open <tmp>/001/a: denied"],
  ["1 failed, 2 passed in 61.02s (0:01:01)", "1 failed, 2 passed"],
  ["--- FAIL: TestA (0.01s)\nFAIL\tshop\t0.2s\nok  \tb\t(cached)", "--- FAIL: TestA\nFAIL\tshop"],
  [" ✓ b.test.ts 2ms\n × adds 4ms\n Start at  07:00:00\n Duration  1.2s", " × adds"],
  ["PASS b.test.js\nFAIL a.test.js (5.1 s)\nTime:        5.3 s", "FAIL a.test.js"],
  ["<Cart object at 0x7f22e054d410> != 0xff", "<Cart object at 0x…> != 0xff"],
  ["2026/01/02 03:04:05 no rows", "no rows"],
  ["    ok = find(id='7')", "    ok = find(id='7')"],
  ["expected a delay of 5s to be 10s", "expected a delay of 5s to be 10s"],
])("%j becomes %j", ([text, stable]) => {
  expect(toStableText(text, PLACES)).toBe(stable);
});

test("long output keeps its start and its end", () => {
  const lines = Array.from({ length: 5000 }, (_, n) => `failure ${n}`);
  expect(toStableText(lines.join("\n"), PLACES)).toMatch(/^failure 0\n.*\n\[…\]\n.*failure 4999$/s);
});

test("is bounded, and never cuts a word", async () => {
  const line = fc.array(fc.integer({ min: 1, max: 300 }), { maxLength: 6 });
  const property = fc.property(fc.array(line, { maxLength: 80, size: "max" }), (lines) => {
    const text = lines.map((words) => words.map((n) => `<${"x".repeat(n)}>`).join(" ")).join("\n");
    const stable = toStableText(text, PLACES);
    expect(stable.length).toBeLessThanOrEqual(MAX_TEXT_CHARS);
    expect(stable.replace(/<x+>/g, "")).not.toMatch(/[<x>]/);
  });
  await fc.assert(property, { seed: 1 });
});
