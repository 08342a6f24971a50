import { Status } from "@revtrace/core";
import { describe, expect, it } from "vitest";
import { renderPlan, renderReport } from "./index.ts";
import { covered, fileDiff, finding, samplePlan, sampleRun } from "./sample.fixture.ts";

const unknown = { inputTokens: null, outputTokens: null, cachedTokens: null, costUsd: null };

function expectInOrder(output, parts) {
  const positions = parts.map((part) => output.indexOf(part));
  expect(parts.filter((_, index) => positions[index] < 0)).toEqual([]);
  expect(positions).toEqual(positions.toSorted((a, b) => a - b));
}

describe.each(["terminal", "markdown", "html"])("the %s report", (format) => {
  const render = async (changes, rest) => {
    const output = await renderReport({ ...sampleRun(changes), ...rest }, format, {
      width: 120,
      verbose: true,
    });
    if (format !== "html") return output;
    return output
      .slice(output.indexOf("<body>"))
      .replace(/<span class="hljs[^>]*>([^<]*)<\/span>/g, "$1")
      .replace(/(<[^>]+>)+/g, " ");
  };

  it("has the outcome, the findings, the coverage and the stages", async () => {
    const output = await render({ warnings: ["Mind the config."] });
    const outcome = ["3 defects found in 2 files.", "1 finding is critical."];
    const body = [
      "Summary:",
      "SQL injection through",
      "4 files: 1 skipped, 1 analyzed, 2 reviewed",
    ];
    const warning = "Mind the config.";
    expect(output).toMatch(/not passed/i);
    expectInOrder(
      output,
      format === "terminal" ? [...body, warning, ...outcome] : [...outcome, warning, ...body],
    );
    expect(output).toMatch(/verify\W+36.9 s\W+2\W+3,600\W+480\W+0.0120/);
    expect(output).toMatch(/Total\W+45.0 s\W+6\W+10,800\W+1,440\W+0.0360/);
  });

  it("lists findings by severity, with pre-existing ones apart", async () => {
    const output = await render({ findings: sampleRun().report.findings.toReversed() });
    expectInOrder(output, ["SQL injection", "login attempts", "first page", "Pre-existing", "MD5"]);
  });

  it.each(Status.options)("says Passed for %s only if it is a success", async (status) => {
    const output = await render({ status, passed: true, headline: "Outcome.", findings: [] });
    expect(/passed/i.test(output)).toBe(status === "success");
    expect(output).not.toMatch(/no (verified )?(defects|findings)/i);
  });

  it("has only the headline and the reasons for an input error", async () => {
    const output = await render({ status: "input_error", reasons: ["No such revision."] });
    expect(output).toMatch(/^\W*(Revtrace\W+)?Input error\W+3 defects.*\W+No such revision\W*$/i);
  });

  it("marks a finding that has no verdict, and no other", async () => {
    expect(await render({ findings: [finding({ verdict: "unverified" })] })).toContain(
      "unverified",
    );
    expect(await render()).not.toContain("unverified");
  });

  it("counts the dropped candidates", async () => {
    const output = await render({ discarded: { rejected: 2, ungrounded: 3 } });
    expect(output).toContain("5 candidates dropped: 2 rejected by the verifier, 3 ungrounded");
  });

  it("says what was reused and saved, only when something was", async () => {
    const etrace = { reused: 3, skeleton: 1, pattern: 0, adapt: 0, miss: 0 };
    const saved = { inputTokens: 9000, outputTokens: 400, costUsd: 0.02 };
    expect(await render({ etrace, saved })).toContain(
      "of 3 files, saving 9,000 input tokens, 400 output tokens and $0.0200. Confirmed 1 file",
    );
    expect(await render({ etrace, saved: unknown })).toContain("saving an unknown amount");
    expect(await render()).not.toContain("Reused");
  });

  it("shows what is unknown as unknown", async () => {
    const output = await render({ usage: { calls: 2, ...unknown } }, { results: [] });
    expect(output).toMatch(/Total\W+unknown\W+2\W+unknown\W+unknown\W+unknown/);
  });

  it("names every failed file among 5,000, and few of the rest", async () => {
    const files = Array.from({ length: 5000 }, (_, index) =>
      index % 50 === 0
        ? covered(`bad-${index}.ts`, { coverage: "failed", reason: "Timed out." })
        : covered(`good-${index}.ts`, { reason: `Reason ${index}.` }),
    );
    const output = await render({ files });
    expect(output.match(/bad-\d+/g)).toHaveLength(100);
    expect(output.match(/Timed out/g)).toHaveLength(1);
    expect(output.match(/good-\d+/g).length).toBeLessThanOrEqual(50);
    expect(output).toMatch(/and 4,8\d0 more reviewed files/);
  });

  it("cuts a 5 MB line around the code that the finding names", async () => {
    const text = `${"a=1;".repeat(700_000)}eval(input);${"b=2;".repeat(550_000)}`;
    const file = fileDiff("min.js", 1, [`+${text}`]);
    const found = finding({
      ...{ path: file.path, line: 1, endLine: 1, evidence: text, suggestion: text },
      ...{ title: "Unsafe `eval(`", explanation: text, excerpt: file.hunks[0].lines },
    });
    const output = await render({ findings: [found] }, { diff: [file] });
    expect(output).toMatch(/…[a=1;]+eval\(input\);/);
    expect(output.length).toBeLessThan(12_000);
  });

  it("falls back on the evidence where there is no excerpt", async () => {
    const found = finding({ path: "run", excerpt: [], evidence: "new mode 100755" });
    expect(await render({ findings: [found] })).toContain("new mode 100755");
  });

  it("reads an empty suggestion as a deletion", async () => {
    expect(await render({ findings: [finding({ suggestion: "" })] })).toContain("delete line 12");
  });
});

describe.each(["terminal", "markdown"])("the %s plan", (format) => {
  it("gives units, tokens, cost, and the files that no model would read", () => {
    const output = renderPlan(samplePlan({ warnings: ["Over budget."] }), format);
    expectInOrder(output, [
      "would read 2 of 4 files, in 1 unit",
      "Over budget.",
      "app/login.py and 1 more",
      "no model would read",
      "logo.png",
      "package-lock.json",
    ]);
    expect(output).toMatch(/Total\W+2\W+3,600\W+480\W+0.0120/);
  });

  it("stays short with 5,000 units, and keeps an unknown price unknown", () => {
    const usage = { ...samplePlan().usage, costUsd: null };
    const units = Array.from({ length: 5000 }, () => ({ paths: ["a.ts"], ...usage }));
    const output = renderPlan(samplePlan({ units, usage }), format);
    expect(output).toContain("4,950 more units");
    expect(output).toMatch(/Total.*unknown/);
    expect(output.split("\n").length).toBeLessThan(80);
  });
});

it("leaves code plain when the highlighter would take minutes over it", async () => {
  const words = "ab cd ".repeat(60);
  const diff = [fileDiff("a.cs", 1, Array(2000).fill(`+${words}`))];
  const page = await renderReport({ ...sampleRun({ findings: [] }), diff }, "html");
  expect(page.split(`<code>${words}</code>`)).toHaveLength(2001);
});

it("prints a plan as JSON", () => {
  expect(JSON.parse(renderPlan(samplePlan(), "json"))).toEqual(samplePlan());
});

it.each(["terminal", "agent"])("the short %s report says what a fallback read", async (format) => {
  const spare = { provider: "openai", id: "spare", stages: ["logic"], files: ["b.ts"] };
  const run = sampleRun({ readers: [{ ...spare, fallback: true }] });
  expect(await renderReport(run, format)).toContain("fallback openai/spare (logic: b.ts)");
});
