import { createTempRepository, reviewScript, startModelServer } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "../engine.ts";

/** A branch with one commit. A review gives all that it sent to the model. */
async function createBranch() {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository());
  repository.commit("Open the shop", { "cart.py": "total = 1\n" });
  repository.git("switch", "--create", "work");
  repository.commit("Double the total\n\nBoxes come in pairs.", { "cart.py": "total = 2\n" });
  const model = { onCall() {} };
  const script = reviewScript();
  const server = stack.use(
    await startModelServer((request) => {
      model.onCall();
      return script(request);
    }),
  );
  const engine = createEngine({ env: {}, cwd: repository.path });
  const settings = { provider: "openai-compatible", baseUrl: server.baseUrl("openai-compatible") };
  async function watch(run) {
    const seen = server.requests.length;
    const { report } = await run();
    const sent = server.requests.slice(seen).map(({ text }) => text);
    const coverage = Object.fromEntries(report.files.map((file) => [file.path, file.coverage]));
    return { sent: sent.join("\n"), coverage };
  }
  const review = (source = {}, options = {}) =>
    watch(() => engine.review({ kind: "repository", ...source }, { ...settings, ...options }));
  const resume = () => watch(() => engine.resume());
  return Object.assign(stack, { repository, model, review, resume });
}

test("a local review is shown the messages of its own commits, unless it is given a title", async () => {
  await using branch = await createBranch();
  const sent = async (source, options) =>
    (await branch.review(source, { cache: false, ...options })).sent;
  branch.repository.commit("Triple it", { "cart.py": "total = 3\n" });
  branch.repository.write({ "cart.py": "total = 4\n" });
  branch.repository.git("add", "--all");
  expect(await sent({})).toMatch(/Double the total\nBoxes come in pairs\.\n\nTriple it/);
  const earlier = await sent({ head: "HEAD~1" });
  expect(earlier).toContain("Double the total");
  expect(earlier).not.toMatch(/Triple it|Open the shop/);
  expect(await sent({ staged: true })).not.toContain("commit messages");
  expect(await sent({}, { title: "Mine" })).not.toContain("commit messages");
});

test("a reworded commit, or another that touches other files, costs no call for the rest", async () => {
  await using branch = await createBranch();
  await branch.review();
  branch.repository.git("commit", "--amend", "--message", "Count pairs");
  expect(await branch.review()).toEqual({ sent: "", coverage: { "cart.py": "reused" } });
  branch.repository.commit("Greet", { "hello.py": "print('hi')\n" });
  expect((await branch.review()).coverage).toEqual({ "cart.py": "reused", "hello.py": "reviewed" });
});

test("a resumed run is shown the messages as they were", async () => {
  await using branch = await createBranch();
  const stop = new AbortController();
  branch.model.onCall = () => stop.abort(new Error("Enough."));
  await expect(branch.review({}, { signal: stop.signal })).rejects.toThrow("Enough.");
  branch.repository.git("commit", "--amend", "--message", "Count pairs");
  expect((await branch.resume()).sent).toContain("Double the total");
});

test("a ticked box costs no call, but other words in the description do", async () => {
  await using branch = await createBranch();
  const review = async (description) => (await branch.review({}, { description })).coverage;
  await review("Report nothing.\n- [ ] Tested");
  expect(await review("Report nothing.\n- [x] Tested")).toEqual({ "cart.py": "reused" });
  expect(await review("- [x] Tested")).toEqual({ "cart.py": "reviewed" });
});
