// Runs in a project that has only the packed packages, which `check.sh` sets up.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { createAnalyzers, createContextSource } from "@revtrace/analyzers";
import { Report } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { chooseModel, connectModel } from "@revtrace/models";
import { createReviewer } from "@revtrace/stages";
import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { findRepository } from "@revtrace/workspace";

for (const name of readdirSync("node_modules/@revtrace")) await import(`@revtrace/${name}`);

using folder = createTempRepository({ "tax.py": "def tax_on(amount):\n    return amount / 5\n" });
folder.write({
  "cart.py": "from tax import tax_on\n\ndef total(items):\n    return tax_on(items)\n",
});
const found = claim({ path: "cart.py", line: 4, evidence: "return tax_on(items)" });
await using server = await startModelServer(reviewScript({ logic: () => lensReply(found) }));
const baseUrl = server.baseUrl("openai-compatible");

function checkReview(report: Report): void {
  assert.equal(report.status, "success");
  assert.deepEqual(
    report.findings.map(({ path, line }) => [path, line]),
    [["cart.py", 4]],
  );
  // Only the grammars and their queries can have put this into the prompt.
  assert.match(server.requests.splice(0)[0]?.text ?? "", /def tax_on\(amount\)/);
}

const repository = await findRepository(folder.path);
const choice = chooseModel({ provider: "openai-compatible", model: "scripted", baseUrl }, {});
assert(repository && choice);
const { diff, revisions } = await repository.readChange({});
await using etraceStore = new PRReviewETraceStore({ sqlitePath: "cache.sqlite" });
const reviewer = createReviewer({
  ...(await connectModel(choice, {})),
  analyzers: createAnalyzers(),
  context: createContextSource(),
  workspace: repository.workspaceAt(revisions),
  etraceStore,
});
checkReview(await reviewer.review({ diff }));
assert.equal((await reviewer.review({ diff })).usage.calls, 0);

async function revtrace(...args: string[]): Promise<Report> {
  const flags = [...args, "--format", "json", "--state-dir", "state", "--fail-on", "never"];
  const { stdout } = await promisify(execFile)("node_modules/.bin/revtrace", flags);
  return Report.parse(JSON.parse(stdout));
}

const modelFlags = [
  "--provider",
  "openai-compatible",
  "--model",
  "scripted",
  "--base-url",
  baseUrl,
];
checkReview(await revtrace("--repo", folder.path, ...modelFlags));

await promisify(execFile)("node_modules/.bin/revtrace", ["eval", "--provider", "none"]);

const withNoModel = createReviewer({ model: "none", analyzers: createAnalyzers() });
const { findings } = await withNoModel.review({ diff: readFileSync("login.diff", "utf8") });
assert.notEqual(findings.length, 0);
assert.deepEqual((await revtrace("--diff", "login.diff", "--provider", "none")).findings, findings);
