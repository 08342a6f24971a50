import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { claim, lensReply, roleOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { runCli } from "../testing/cli.ts";
import {
  confirm,
  createBacktestScene,
  faultyLine,
  findBug,
  findsBug,
  SAME,
  shipBug,
  withResult,
} from "./scene.fixture.ts";

const isReview = ({ schemaName }) => schemaName !== "labeller" && schemaName !== "judge";
const listCanaries = (text) => [...new Set(text.match(/\b(?:LATER|THEN)_[a-z]+/g))].sort();

/** Two bugs, one squashed and one merged. `THEN_` marks what was there, and `LATER_` what wasn't. */
function plantCanaries(repository) {
  repository.commit("Set up", {
    ".gitignore": "node_modules\n",
    "AGENTS.md": "Mind THEN_guideline.\n",
    "revtrace.yaml": "instructions:\n  - text: Mind THEN_config.\n",
    "notes.py": "NOTE = 'THEN_tool'\n",
    "bill.py":
      "from cart import total_cart\n\ndef bill(items):\n    return total_cart(items) + THEN_related\n",
  });
  const squashed = shipBug(repository, "cart", "Add THEN_title (#7)\n\nLATER_squash");
  const trunk = repository.git("branch", "--show-current").trim();
  repository.git("switch", "--quiet", "--create", "topic");
  const merged = shipBug(repository, "tax", "Add THEN_message");
  repository.git("switch", "--quiet", trunk);
  repository.git(
    "merge",
    "--no-ff",
    "-m",
    "Merge pull request #8 from a/topic\n\nLATER_merge",
    "topic",
  );
  repository.git("notes", "add", "-m", "LATER_note", merged.head);

  repository.commit("Learn a lesson", {
    "AGENTS.md": "Mind LATER_guideline.\n",
    "revtrace.yaml": "instructions:\n  - text: Mind LATER_config.\n",
    "notes.py": "NOTE = 'LATER_tool'\n",
    "bill.py":
      "from cart import total_cart\n\ndef bill(items):\n    return total_cart(items) + LATER_related\n",
  });
  squashed.fix("Fix the total, LATER_fix", "  # LATER_code");
  merged.fix(`Revert "Add THEN_message"\n\nThis reverts commit ${merged.head}. LATER_revert`);
  repository.write({
    "node_modules/sums/package.json": '{"name": "sums", "version": "2.0.0", "main": "index.js"}',
    "node_modules/sums/index.js": "exports.sum = 'LATER_package';\n",
    "draft.py": "total_cart('LATER_uncommitted')\n",
  });
  return squashed;
}

const LOOKUPS = [
  { name: "read_file", args: { path: "notes.py" } },
  { name: "read_file", args: { path: "node_modules/sums/index.js" } },
  { name: "search", args: { text: "total_cart" } },
];

test("nothing from after a change reaches its reviewer", async () => {
  let isToday = true;
  await using scene = await createBacktestScene([], (request) => {
    if (!isReview(request) || roleOf(request) !== "logic") return undefined;
    if (request.messages.length === 1) return { toolCalls: LOOKUPS };
    const place = { path: "cart.py", line: 2, evidence: faultyLine("cart") };
    return isToday ? lensReply(claim({ ...place, title: "LATER_cache" })) : undefined;
  });
  const { repository, server } = scene;
  const { head } = plantCanaries(repository);
  const cli = (...args) => runCli(args, { cwd: repository.path });
  const seen = (isWanted = (_text) => true) => {
    const texts = server.requests
      .splice(0)
      .filter(isReview)
      .map(({ text }) => text);
    return listCanaries(texts.filter(isWanted).join("\n"));
  };

  // Ordinary reviews fill the cache, the parse index and the dismissals, and do see the canaries.
  const model = scene.args.slice(1);
  const today = await cli(...model, "--base", `${head}~1`, "--head", head);
  const [{ id }] = JSON.parse(today.stdout).findings;
  expect((await cli("dismiss", id, "--reason", "LATER_dismissal")).exitCode).toBe(0);
  repository.write({ "cart.py": "def total_cart(items, more):\n    return 0\n" });
  await cli(...model, "--base", "HEAD");
  expect(seen()).toEqual(
    expect.arrayContaining(
      ["cache", "config", "guideline", "package", "related", "squash", "tool", "uncommitted"].map(
        (name) => `LATER_${name}`,
      ),
    ),
  );
  isToday = false;

  const { result, stdout } = await scene.run("--save", ".git/bugs.jsonl");

  const statuses = result.bugs.map(({ outcomes }) => outcomes[0].status);
  expect(statuses).toEqual(["caught", "caught"]);
  expect(stdout).not.toMatch(/LATER_(cache|dismissal)/);
  // An untouched change may itself be a later one.
  expect(seen(findBug)).toEqual(
    ["config", "guideline", "message", "related", "title", "tool"].map((name) => `THEN_${name}`),
  );

  // Nor by the saved labels. An evaluation reads no config of the repository's.
  const evaluation = await cli("eval", "--labels", ".git/bugs.jsonl", ...model);
  const hit = { trials: [{ findings: [{ grade: { outcome: "hit" } }] }] };
  expect(JSON.parse(evaluation.stdout).changes).toMatchObject([hit, hit]);
  expect(seen()).toEqual(
    ["guideline", "message", "related", "title", "tool"].map((name) => `THEN_${name}`),
  );
  const asked = await cli(
    "eval",
    "--labels",
    ".git/bugs.jsonl",
    "--provider",
    "agent",
    "--format",
    "json",
  );
  const request = readFileSync(JSON.parse(asked.stdout).requests[0].file, "utf8");
  const log = ["--git-dir", /--git-dir (\S+)/.exec(request)[1], "log", "--all", "--patch"];
  expect(request + execFileSync("git", log)).not.toContain("LATER_");
});

test("the calling agent gets each step's requests at once, and code without its future", async () => {
  await using scene = await createBacktestScene([]);
  const cwd = scene.repository.path;
  plantCanaries(scene.repository);
  const offered = [];
  let reviewed = "";
  let last = await runCli(["backtest", "--provider", "agent", "--format", "json"], { cwd });
  while (last.exitCode === 4) {
    const { runId, requests } = JSON.parse(last.stdout);
    offered.push(requests.map(({ stage }) => stage));
    const [{ id, stage, file }] = requests;
    const text = readFileSync(file, "utf8");
    if (stage !== "labeller" && stage !== "judge" && findBug(text)) {
      const git = (...args) =>
        execFileSync("git", ["--git-dir", /--git-dir (\S+)/.exec(text)[1], ...args]);
      reviewed += text + git("log", "--all", "--patch");
    }
    const verdicts = [{ index: 1, accepted: true, reason: "It is so.", severity: null }];
    const replies = {
      labeller: confirm(text),
      verify: { verdicts, needsRetry: false, feedback: "" },
      judge: SAME,
    };
    const input = JSON.stringify(replies[stage] ?? findsBug({ text }).json);
    last = await runCli(["answer", runId, id], { cwd, input });
    expect(last.stderr).not.toContain("Mining");
  }

  const { exitCode, result } = withResult(last);
  expect([exitCode, result.configurations[0].score.caught.count]).toEqual([0, 2]);
  expect(offered[0]).toEqual(["labeller", "labeller"]);
  expect(listCanaries(reviewed)).toEqual(
    ["config", "guideline", "message", "related", "title", "tool"].map((name) => `THEN_${name}`),
  );
});
