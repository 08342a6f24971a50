import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hostileText, runWith, UNSAFE } from "./hostile.fixture.ts";
import {
  Format,
  plainText,
  renderPlan,
  renderReport,
  renderTable,
  renderTimeline,
} from "./index.ts";
import { samplePlan } from "./sample.fixture.ts";

const seeded = { seed: 7, numRuns: 100 };

describe("plainText", () => {
  it.each([
    ["two\r\nlines\tand a tab", "two lines and a tab"],
    ["\x1b[31mred", "‹U+001B›[31mred"],
    ["over\rwritten", "over‹U+000D›written"],
    ["admin\u202e\u200b", "admin‹U+202E›‹U+200B›"],
    ["  ::error::x", "\\::error::x"],
    ["a ##[error]x", "a ##\\[error]x"],
    ["std::vector, 漢字, café, ⚠️, 👩‍💻", "std::vector, 漢字, café, ⚠️, 👩‍💻"],
  ])("turns %j into %j", (text, expected) => {
    expect(plainText(text)).toBe(expected);
  });

  it("is always one safe line, which a second pass leaves alone", async () => {
    await fc.assert(
      fc.property(hostileText, (text) => {
        const line = plainText(text);
        expect(line).not.toMatch(UNSAFE);
        expect(line).not.toContain("\n");
        expect(plainText(line)).toBe(line);
      }),
      seeded,
    );
  });
});

describe("untrusted text", () => {
  it.each(Format.options)("holds no control character or CI command in %s", async (format) => {
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        expect(await renderReport(runWith(text), format, { width: 40 })).not.toMatch(UNSAFE);
      }),
      seeded,
    );
  });

  it("is as safe in a timeline, a plan and a table", async () => {
    await fc.assert(
      fc.property(hostileText, (text) => {
        const { files, model, usage } = runWith(text).report;
        const units = [{ paths: [text], ...usage }];
        const plan = samplePlan({ files, model, units, warnings: [text] });
        const outputs = [
          renderTimeline(runWith(text)),
          renderTable([{ header: text }], [[text]]),
          ...["terminal", "markdown", "json"].map((format) => renderPlan(plan, format)),
        ];
        for (const output of outputs) expect(output).not.toMatch(UNSAFE);
      }),
      seeded,
    );
  });

  it("adds nothing to our own colours, and is safe in a log that drops them", async () => {
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        const output = await renderReport(runWith(text), "terminal", { color: true, width: 40 });
        const uncoloured = output.replaceAll("\x1b", "ESC").replace(/ESC\[\d+m/g, "");
        expect(uncoloured).toBe(stripVTControlCharacters(output));
        expect(uncoloured).not.toMatch(UNSAFE);
      }),
      seeded,
    );
  });

  it("can't become a command by being wrapped to the start of a line", async () => {
    const output = await renderReport(runWith("some words ::error::x ".repeat(30)), "terminal");
    expect(output).toMatch(/^ *\\::error::x/m);
    expect(output).not.toMatch(UNSAFE);
  });

  it("survives JSON exactly", async () => {
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        const detail = runWith(text);
        expect(JSON.parse(await renderReport(detail, "json"))).toEqual(detail.report);
      }),
      seeded,
    );
  });
});
