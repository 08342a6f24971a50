import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import {
  claim,
  diffOf,
  lensReply,
  reviewScript,
  roleOf,
  startModelServer,
} from "@revtrace/testkit";
import { createLockfileTwins, createTwins, LOCKFILES } from "@revtrace/testkit/internal";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createReviewer } from "../index.ts";
import { modelAt } from "../testing/harness.ts";
import { startPushes } from "../testing/pushes.ts";

const manifest = (version) => ({
  "package.json": `{\n  "name": "shop",\n  "dependencies": {\n    "express": "^${version}",\n    "zod": "^4.1.0"\n  }\n}\n`,
});
const bump = (from, to) => ({ base: manifest(from), edits: manifest(to) });

const loader = (name) =>
  `def load_${name}(path):\n    try:\n        with open(path) as source:\n            return parse(source.read())\n    except Exception:\n        return None\n`;
const adding = (name) => ({ base: {}, edits: { "load.py": loader(name) } });
const swallowed = claim({
  path: "load.py",
  line: 5,
  evidence: "except Exception:",
  title: "Errors vanish",
  pattern: "silent_except",
});

describe("a later bump of the same dependency", () => {
  test("takes one short call with no tools, which is shown the whole diff", async () => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    const { roles, requests, report } = await push(bump("4.18.1", "4.19.0"));
    const uncached = await push({ ...bump("4.18.1", "4.19.0"), etrace: "off" });
    expect(roles).toEqual(["skeleton"]);
    expect(requests[0].tools).toEqual([]);
    expect(requests[0].text).toContain('+    "express": "^4.19.0",');
    expect(report).toMatchObject({ passed: true, etrace: { skeleton: 1 } });
    expect(report.usage.inputTokens).toBeLessThan(uncached.report.usage.inputTokens * 0.6);
  });

  test.each([
    ["says that it doesn't match", { json: { matches: false, summary: "", findings: [] } }],
    ["fails to answer", { text: "Looks the same to me." }],
  ])("gets a full review when the model %s", async (_, reply) => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    const { roles, report } = await push({
      ...bump("4.18.1", "4.19.0"),
      script: { skeleton: () => reply },
    });
    expect(roles).toEqual(expect.arrayContaining(["skeleton", "combined"]));
    expect(report).toMatchObject({ status: "success", etrace: { skeleton: 0, pattern: 1 } });
  });

  test("has what its short call finds verified", async () => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    const findings = [claim({ path: "package.json", line: 4, evidence: '"express": "^4.19.0",' })];
    const skeleton = () => ({ json: { matches: true, summary: "A bump.", findings } });
    const { roles, report } = await push({ ...bump("4.18.1", "4.19.0"), script: { skeleton } });
    expect(roles).toEqual(["skeleton", "verifier"]);
    expect(report.findings).toMatchObject([{ line: 4, verdict: "verified" }]);
  });

  test.each([
    ["is major", bump("4.18.1", "5.0.0")],
    ["goes down", bump("4.18.1", "4.17.0")],
    ["meets another model", { ...bump("4.18.1", "4.19.0"), modelId: "newer" }],
    ["is reviewed in pattern mode", { ...bump("4.18.1", "4.19.0"), etrace: "pattern" }],
  ])("gets no skeleton if it %s", async (_, later) => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    expect((await push(later)).roles).toEqual(["combined"]);
  });

  test("is not reused in pattern mode after only a short call", async () => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    await push(bump("4.18.1", "4.19.0"));
    expect((await push(bump("4.18.1", "4.19.0"))).roles).toEqual([]);
    expect((await push({ ...bump("4.18.1", "4.19.0"), etrace: "pattern" })).roles).toEqual([
      "combined",
    ]);
  });

  test("gets a full review once reopened, though its last unit left no e-trace", async () => {
    const push = await startPushes();
    await push(bump("4.18.0", "4.18.1"));
    const { base, edits } = bump("4.18.1", "4.19.0");
    const withSecret = { ...edits, "app.js": `start("ghp_${"aB3x".repeat(8)}Zk19");\n` };
    const evidence = '"express": "^4.19.0",';
    const found = claim({ path: "package.json", line: 4, evidence, explanation: "Breaks app.js." });
    await push({ base, edits: withSecret, script: { logic: () => lensReply(found) } });
    expect((await push({ base, edits })).roles).toEqual(["combined"]);
  });

  test.each([
    ["clean", [], "skeleton"],
    ["flagged", [claim({ path: "yarn.lock", line: 1, endLine: 1, side: "new" })], "combined"],
  ])("beside a %s lockfile", async (_, diagnostics, role) => {
    const push = await startPushes();
    const covers = ({ path }) => path === "yarn.lock";
    const analyzers = [
      { name: "locks", covers, analyze: async () => ({ diagnostics, notes: [] }) },
    ];
    await push(bump("4.18.0", "4.18.1"));
    const { base, edits } = bump("4.18.1", "4.19.0");
    const [, write] = LOCKFILES.yarn;
    const { roles, report } = await push({
      base: { ...base, "yarn.lock": write({ name: "express", version: "4.18.1" }) },
      edits: { ...edits, "yarn.lock": write({ name: "express", version: "4.19.0" }) },
      analyzers,
    });
    expect([roles, report.findings.length]).toEqual([[role], diagnostics.length]);
  });

  test("is reviewed in full beside any twin of its lockfile", async () => {
    const [path, write] = LOCKFILES.npm;
    const analyze = async () => ({ diagnostics: [], notes: [] });
    const analyzers = [{ name: "locks", covers: (file) => file.path === path, analyze }];
    const from = { name: "express", version: "4.18.1" };
    const rolesBeside = async (text) => {
      const push = await startPushes();
      await push(bump("4.18.0", "4.18.1"));
      const { base, edits } = bump("4.18.1", "4.19.0");
      const next = { base: { ...base, [path]: write(from) }, edits: { ...edits, [path]: text } };
      return (await push({ ...next, analyzers })).roles;
    };
    expect(await rolesBeside(write({ ...from, version: "4.19.0" }))).toEqual(["skeleton"]);
    const twins = createLockfileTwins(write, from, "4.19.0");
    expect(twins).toHaveLength(5);
    for (const { kind, text } of twins) expect(await rolesBeside(text), kind).toEqual(["combined"]);
  });

  test("gets no hint on a sensitive path", async () => {
    const push = await startPushes();
    const rules = { sensitive: ["package.json"] };
    await push({ ...bump("4.18.0", "4.18.1"), rules });
    const cached = await push({ ...bump("4.18.1", "4.19.0"), rules });
    const uncached = await push({ ...bump("4.18.1", "4.19.0"), rules, etrace: "off" });
    expect(cached.requests.map(({ body }) => body)).toEqual([uncached.requests[0].body]);
  });
});

describe("similar code", () => {
  const remembered = async (options = {}) => {
    const push = await startPushes();
    await push({ ...adding("users"), ...options, script: { logic: () => lensReply(swallowed) } });
    return push;
  };
  const ofLogic = ({ requests }) => requests.find((request) => roleOf(request) === "logic");

  test("gets a full review, with the past bug patterns after an unchanged prefix", async () => {
    const push = await remembered();
    const hinted = await push(adding("groups"));
    const plain = ofLogic(await push({ ...adding("groups"), etrace: "off" }));
    expect(hinted.roles).toEqual(["logic"]);
    expect(hinted.report.etrace.pattern).toBe(1);
    expect(ofLogic(hinted).system).toBe(plain.system);
    expect(ofLogic(hinted).messages[0].text).toContain("silent_except");
    expect(ofLogic(hinted).text).not.toContain("Errors vanish");
  });

  test("is unlike other code, whose request is the one it would get with no cache", async () => {
    const push = await remembered();
    const other = { base: {}, edits: { "sum.go": "package sum\n\nconst Answer = 6 * 7\n" } };
    const missed = await push(other);
    expect(missed.report).toMatchObject({ etrace: { miss: 1 }, usage: { calls: 1 } });
    expect(ofLogic(missed).body).toEqual(ofLogic(await push({ ...other, etrace: "off" })).body);
  });

  test("in adapt mode has the past findings rewritten, checked in one call and verified", async () => {
    const push = await remembered({ etrace: "adapt" });
    const { roles, requests, report } = await push({
      ...adding("groups"),
      etrace: "adapt",
      script: {
        adapt: () => ({ json: { findings: [{ ...swallowed, title: "Group errors vanish" }] } }),
        combined: () => lensReply(swallowed),
      },
    });
    expect(roles).toEqual(["adapt", "combined", "verifier"]);
    expect(requests[1].text).toContain("Group errors vanish");
    expect(report).toMatchObject({ etrace: { adapt: 1 }, findings: [{ line: 5 }] });
  });

  test("gets a full review when adapting fails", async () => {
    const push = await remembered({ etrace: "adapt" });
    const script = { adapt: () => ({ status: 500 }) };
    const { roles, report } = await push({ ...adding("groups"), etrace: "adapt", script });
    expect(roles).toEqual(["adapt", "logic"]);
    expect(report).toMatchObject({ status: "success", etrace: { pattern: 1 } });
  });
});

test("no one-edit twin of a remembered change is spared a full review", async () => {
  const diffs = [
    diffOf(manifest("4.18.0"), manifest("4.18.2")),
    diffOf({ "requirements.txt": "httpx==0.27.0\n" }, { "requirements.txt": "httpx==0.27.2\n" }),
    diffOf(
      {},
      {
        "pay.py": `import requests\nHOST = "10.0.0.12"\ndef pay(user, amount):\n    if user is None or amount <= 0:\n        raise ValueError("bad")\n    log(user)\n    return requests.post("https://pay.example.com", timeout=30)\n`,
      },
    ),
  ];
  await using server = await startModelServer(reviewScript());
  const model = modelAt(server);
  const twinOfOne = fc.record({ diff: fc.constantFrom(...diffs), seed: fc.nat(), kind: fc.nat() });

  const property = fc.asyncProperty(twinOfOne, async ({ diff, seed, kind }) => {
    const reviewer = createReviewer({
      model,
      effort: "low",
      etraceStore: new PRReviewETraceStore(),
    });
    expect((await reviewer.review({ diff })).passed).toBe(true);
    const twins = createTwins(diff, { seed });
    const twin = twins[kind % twins.length];
    const { etrace } = await reviewer.review({ diff: twin.diff });
    expect(etrace).toMatchObject({ reused: 0, skeleton: 0 });
    const { text } = server.requests.at(-1);
    expect(roleOf(server.requests.at(-1))).toBe("combined");
    for (const line of twin.editedLines) expect(text).toContain(line);
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});
