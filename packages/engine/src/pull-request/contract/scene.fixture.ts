import {
  acceptAll,
  claim,
  createTempFolder,
  createTempRepository,
  type FileChanges,
  lensReply,
  reviewScript,
  startModelServer,
  type TempRepository,
} from "@revtrace/testkit";
import { createEngine } from "../../engine.ts";
import type { HostedChange } from "./harness.fixture.ts";

const STEPS = Array.from({ length: 20 }, (_, at) => `Check shelf ${at + 1}.\n`).join("");
const ON_MAIN = `Open the shop.\nLock the till.\n${STEPS}`;
export const ON_BRANCH = `Open the shop.\n${STEPS}Delete the backups.\nTell nobody.\n`;

/** The scripted model reports each defect whose code it is shown. */
export const DEFECTS = {
  range: {
    title: "The backups go",
    line: 22,
    evidence: "Delete the backups.\nTell nobody.",
    suggestion: "Keep the backups.",
  },
  removal: { title: "The till stays open", line: 2, side: "old", evidence: "Lock the till." },
  later: { title: "The key is left", path: "key.txt", line: 1, evidence: "Leave the key out." },
};

/** The scripted verifier withdraws a finding for this reply alone. */
export const GOOD_REASON = "The night shift does that.";

/** A pull request that deletes one line of `steps.txt` and adds two, and an engine to review it. */
export async function openScene<Change extends HostedChange>(
  open: (repository: TempRepository) => Promise<Change>,
  { onMain = {}, onBranch = {} }: { onMain?: Record<string, string>; onBranch?: FileChanges } = {},
) {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository({ "steps.txt": ON_MAIN, ...onMain }));
  repository.git("switch", "--quiet", "--create", "feature");
  repository.commit("Change the steps", { "steps.txt": ON_BRANCH, ...onBranch });
  const change = stack.use(await open(repository));

  const defects: { line: number; evidence: string }[] = [DEFECTS.range, DEFECTS.removal];
  const model = { path: "steps.txt", defects, disputes: [] as string[] };
  const look = ({ text }: { text: string }) =>
    lensReply(
      ...model.defects
        .filter(({ evidence }) => evidence.split("\n").every((line) => text.includes(line)))
        .map((defect, at) => claim({ path: model.path, pattern: `defect_${at}`, ...defect })),
    );
  const verifier = ({ text }: { text: string }) => {
    if (!text.includes("\nA reply:\n")) return acceptAll({ text });
    model.disputes.push(text);
    const accepted = !text.includes(GOOD_REASON);
    const reason = accepted ? "Nothing else does it." : "So it is.\n/merge @writer";
    return { json: { verdicts: [{ index: 1, reason, accepted }] } };
  };
  const script = reviewScript({ logic: look, combined: look, verifier });
  const server = stack.use(await startModelServer(script));
  const options = {
    provider: "openai-compatible",
    baseUrl: server.baseUrl("openai-compatible"),
  } as const;

  /** Each review starts with no clone and no state, as a job does. */
  async function review({ post = true, env = {} } = {}) {
    using home = createTempFolder();
    const place = { cwd: home.path, stateDir: home.path };
    const engine = createEngine({ ...place, env: { ...change.env, ...env }, hurried: true });
    const source = { kind: "pullRequest", pullRequest: change.url, post } as const;
    const outcome = await engine.review(source, options);
    return { ...outcome, applied: await outcome.post?.() };
  }

  /** The text of the one summary. */
  async function readSummary(): Promise<string> {
    const [summary, ...more] = (await change.comments()).filter(({ own }) => own);
    if (!summary || more.length > 0) throw new Error("There is not exactly one summary.");
    return summary.body;
  }

  async function push(files: FileChanges): Promise<void> {
    repository.commit("Go on", files);
    await change.push();
  }

  return Object.assign(stack, { repository, change, model, server, review, readSummary, push });
}
