import { mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Estimate } from "@revtrace/eval";
import { readSuite } from "@revtrace/eval/internal";
import {
  claim,
  createTempFolder,
  lensReply,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { runCli, toModelFlags } from "../testing/cli.ts";
import { createEvalScene, findsBug, LABEL, verdict, withEvaluation } from "./scene.fixture.ts";

const JUDGE = ["--judge-model", "arbiter"];
const judgeRequests = ({ requests }) => requests.filter(({ model }) => model === "arbiter");

describe("the built-in suite", () => {
  test("can be found in full, is priced, and leaves nothing behind", async () => {
    const suite = await readSuite();
    const oracle = ({ text }) => {
      const { expected, after } = suite.find(({ title }) => text.includes(title));
      return lensReply(
        ...expected.map(({ path, startLine: line }) =>
          claim({
            path,
            line,
            evidence: after[path].split("\n")[line - 1],
            pattern: "sql_injection",
          }),
        ),
      );
    };
    await using server = await startModelServer(reviewScript({ logic: oracle }));
    using folder = createTempFolder();
    const { path } = folder;

    const { exitCode, evaluation } = withEvaluation(
      await runCli(["eval", "--base-url", server.baseUrl("anthropic"), "--format", "json"], {
        cwd: path,
        env: { ANTHROPIC_API_KEY: "test-key", TMPDIR: path, GIT_DIR: join(path, "mine") },
      }),
    );

    const { score } = evaluation.configurations[0];
    expect([exitCode, evaluation.status, evaluation.matchedBy]).toEqual([0, "complete", "place"]);
    expect(score).toMatchObject({ changes: 14, labels: 13, recall: 1, cleanChangesFlagged: 0 });
    expect(score.usage.calls).toBe(server.requests.length);
    expect(score.usage.costUsd).toBeGreaterThan(0);
    expect(readdirSync(path).filter((name) => name !== "node-compile-cache")).toEqual([]);
  });

  test("lets a model read the rest of the repository, and shows it no label", async () => {
    const read = { toolCalls: [{ name: "read_file", args: { path: "app/guard.py" } }] };
    const logic = ({ messages }) => (messages.length === 1 ? read : undefined);
    await using server = await startModelServer(reviewScript({ logic }));
    using folder = createTempFolder();
    const model = toModelFlags(server);

    await runCli(["eval", "--only", "token-owner", ...model], { cwd: folder.path });

    const sent = server.requests.flatMap(({ messages }) => messages);
    expect(sent.find(({ role }) => role === "tool").text).toContain("def may_export");
    expect(JSON.stringify(sent)).not.toMatch(/relies on find_owner|token-owner/);
  });
});

describe("a labels file", () => {
  test.each(["terminal", "markdown"])("scored by place says so in %s", async (format) => {
    await using scene = await createEvalScene({ logic: findsBug() });

    const { exitCode, stdout } = await scene.run(["--format", format]);

    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Scored by place alone.*Precision[ |]+100\.0% \(21–100\)/s);
    expect(stdout).toMatch(/correctness[ |]+1[ |]+1([ |]+100\.0%){3}/);
    expect(stdout).toMatch(/Cost[ |]+unknown/);
    expect(stdout.includes("| Measure")).toBe(format === "markdown");
  });

  test("keeps its text as text, in a file too", async () => {
    await using scene = await createEvalScene();
    scene.writeRows({ ...scene.rows[0], language: "<b>\u001b[2J|x" });

    const { stdout } = await scene.run(["--output", "out.md"]);

    expect(stdout).toBe("");
    expect(readFileSync(join(scene.path, "out.md"), "utf8")).toContain("\\<b\\>‹U+001B›\\[2J¦x");
  });

  test.each(["acme/shop", "shop"])("may have its clone at %s", async (name) => {
    await using scene = await createEvalScene();
    mkdirSync(join(scene.path, "clones/acme"));
    renameSync(join(scene.path, "clones/acme+shop"), join(scene.path, "clones", name));
    expect((await scene.evaluate()).evaluation.status).toBe("complete");
  });

  test("has a label outside the diff named, and counted as missed", async () => {
    await using scene = await createEvalScene({ logic: findsBug() });
    scene.writeRows({ ...scene.rows[0], expected: [LABEL, { ...LABEL, path: "gone.py" }] });

    const { evaluation } = await scene.evaluate();

    expect(evaluation.warnings).toEqual([expect.stringMatching(/gone\.py:2 is outside the diff/)]);
    expect(evaluation.configurations[0].score.recall).toBe(0.5);
  });

  test("is scored in full by a model whose server rejects tools", async () => {
    const refusal = { status: 400, message: "This model does not support tools" };
    const without = (answer) => (request) => (request.tools.length ? refusal : answer?.(request));
    await using scene = await createEvalScene({
      logic: without(findsBug()),
      security: without(),
      verifier: without(),
    });

    const { exitCode, evaluation } = await scene.evaluate();

    expect(scene.server.requests[0].tools).toContain("read_file");
    expect([exitCode, evaluation.configurations[0].score.f1]).toEqual([0, 1]);
  });

  test("is estimated by --dry-run with no call", async () => {
    await using scene = await createEvalScene();

    const { stdout } = await scene.run(["--dry-run", "--format", "json", "vs", "--effort", "high"]);

    const { configurations } = Estimate.parse(JSON.parse(stdout));
    expect(configurations.map(({ usage }) => usage.calls)).toEqual([2, 6]);
    expect(scene.server.requests).toEqual([]);
  });
});

describe("a judge", () => {
  test.each([
    ["The first item is skipped", "hit", 1],
    ["Rename it", "rejected", 0],
    ["Nothing of the kind", "unlabelled", 0],
  ])("that agrees with %j makes the finding: %s", async (words, outcome, recall) => {
    await using scene = await createEvalScene({
      logic: findsBug(),
      judge: ({ text }) => verdict(text.includes(words)),
    });
    const far = { ...LABEL, startLine: 40, endLine: 40 };
    scene.writeRows({ ...scene.rows[0], rejected: [{ ...LABEL, comment: "Rename it." }, far] });

    const { exitCode, evaluation } = await scene.evaluate(...JUDGE);

    expect([exitCode, evaluation.matchedBy]).toEqual([0, "place_and_meaning"]);
    expect(evaluation.changes[0].trials[0].findings).toMatchObject([
      {
        grade: { outcome, contested: false },
        judged: [{ list: "expected" }, { list: "rejected" }],
      },
    ]);
    expect(evaluation.configurations[0].score).toMatchObject({ recall, usage: { calls: 2 } });
    expect(evaluation.judge.usage.calls).toBe(2);
    expect(judgeRequests(scene.server)[0].text).toMatch(/items\[1:\].*It drops an item/s);
  });

  test("is missed where a rejected comment shares a label's lines", async () => {
    await using scene = await createEvalScene({ logic: findsBug() });
    scene.writeRows({ ...scene.rows[0], rejected: [LABEL] });
    expect((await scene.run([])).stdout).toContain("1 of its 1 hit would match a rejected comment");
  });

  test("may think first, fence its reply, and need a second try", async () => {
    const text = '<think>{"same": false}</think>\n```json\n{"reason": "", "same": true}\n```';
    await using scene = await createEvalScene({
      logic: findsBug(),
      judge: ({ messages }) => ({ text: messages.length === 1 ? "Yes." : text }),
    });

    const { evaluation } = await scene.evaluate(...JUDGE);

    expect([evaluation.configurations[0].score.hits, evaluation.judge.usage.calls]).toEqual([1, 2]);
  });

  test.each(["anthropic", "google", "openai", "ollama"])("may be at %s", async (provider) => {
    await using scene = await createEvalScene({ logic: findsBug() });
    const judge = [
      "--judge-provider",
      provider,
      "--judge-base-url",
      scene.server.baseUrl(provider),
    ];
    const env = { [`${provider.toUpperCase()}_API_KEY`]: "test-key" };

    const { stdout } = await scene.run(judge, env);

    expect(stdout).toMatch(/Scored by place and meaning.*Labels found[ |]+1 of 1/s);
    expect(stdout).toMatch(/The judge took 1 call, tokens \d+, cost \$\d/);
  });
});

describe("two configurations", () => {
  const strongOnly = (request) => (request.model === "strong" ? findsBug()(request) : undefined);

  test("stand side by side, and B's flags lie over A's", async () => {
    await using scene = await createEvalScene({ logic: strongOnly, combined: strongOnly });

    const { stdout } = await scene.run([
      "--model",
      "strong",
      "--effort",
      "low",
      "vs",
      "--model",
      "weak",
    ]);

    expect(stdout).toContain("B: weak (openai-compatible), effort low");
    expect(stdout).toMatch(/Labels found[ |]+1 of 1[ |]+0 of 1/);
    expect(stdout).toContain("by A alone: 1; by B alone: 0");
  });

  test("let no variable beat A's flag in B", async () => {
    await using scene = await createEvalScene();
    await scene.run(["--model", "flag", "vs", "--effort", "low"], { REVTRACE_MODEL: "variable" });
    expect([...new Set(scene.server.requests.map(({ model }) => model))]).toEqual(["flag"]);
  });

  test("may be config files", async () => {
    await using scene = await createEvalScene({ logic: strongOnly });
    scene.write("a.yaml", "model: strong\nminSeverity: critical\nfailOn: critical\n");
    scene.write("b.yaml", "model: weak\nstageModels: { logic: strong }\n");

    const { evaluation } = await scene.evaluate("--config", "a.yaml", "vs", "--config", "b.yaml");

    expect(evaluation.overlap).toEqual({ both: 0, onlyA: 0, onlyB: 1, neither: 0 });
  });

  test("share no model or server across providers", async () => {
    await using scene = await createEvalScene();
    const env = { GROQ_API_KEY: "test-key", GROQ_BASE_URL: scene.server.baseUrl("groq") };

    await scene.run(["--model", "mine", "vs", "--provider", "groq"], env);

    const routes = scene.server.requests.map(({ path, model }) => `${path.split("/")[1]} ${model}`);
    expect([...new Set(routes)]).toEqual(["openai-compatible mine", "groq openai/gpt-oss-120b"]);
  });

  test("that are the same both pay in full, and share the judge's verdict", async () => {
    await using scene = await createEvalScene({ logic: findsBug() });

    const { evaluation } = await scene.evaluate(...JUDGE, "vs");

    const each = { settings: { etrace: "off" }, score: { hits: 1, usage: { calls: 3 } } };
    expect(evaluation.configurations).toMatchObject([each, each]);
    expect(evaluation.warnings).toEqual([expect.stringContaining("the same configuration")]);
    expect(judgeRequests(scene.server)).toHaveLength(1);
  });
});
