import { once } from "node:events";
import { createServer } from "node:http";
import { InputError } from "@revtrace/core";
import { parseChangeUrl } from "@revtrace/forge/internal";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startGitea } from "./gitea.fixture.ts";
import { githubHarness } from "./github.fixture.ts";
import { gitlabHarness } from "./gitlab.fixture.ts";
import { DEFECTS, GOOD_REASON, ON_BRANCH, openScene } from "./scene.fixture.ts";

const NOTHING = { comments: 0, resolved: 0, marked: 0 };
/** The scripted findings pass under it. */
const LENIENT = { "revtrace.yaml": "failOn: critical\n" };
const listPaths = ({ files }): string[] => files.map(({ path }) => path).sort();
const listTitles = ({ findings }): string[] => findings.map(({ title }) => title).sort();

/** The `gitea` project runs this file on a real server. */
const gitea = process.env.REAL_FORGE === "gitea" ? await startGitea() : undefined;
afterAll(() => gitea?.[Symbol.asyncDispose]());
const STAND_INS = [githubHarness, gitlabHarness];

// What every host must do, from the URL to the comments, through the engine.
describe.each(gitea ? [gitea.harness] : STAND_INS)("$name", ({ can, open }) => {
  const start = ({ fork = false, ...files } = {}) =>
    openScene((repository) => open(repository, { fork }), files);

  test("follows a pull request through its life", async () => {
    await using scene = await start();
    const { repository, change, model, review, readSummary, push } = scene;
    const listOwn = async () => (await change.threads()).filter(({ own }) => own);
    for (const line of [21, 22, 23]) {
      await change.comment("writer", "Thanks.");
      await change.startThread("writer", { path: "steps.txt", line, body: "Why?" });
    }

    const { report } = await review({ post: false });
    expect(report).toMatchObject({ status: "success", passed: false, warnings: [] });
    expect(await listOwn()).toEqual([]);

    const { applied } = await review();
    expect(applied).toMatchObject({ outcome: "posted", written: { comments: 2 }, warnings: [] });
    const [removal, range] = (await listOwn()).sort((a, b) => a.line - b.line);
    expect(removal).toMatchObject({ path: "steps.txt", side: "old", line: 2 });
    expect(range).toMatchObject({ side: "new", line: 23, startLine: can.ranges ? 22 : null });
    expect(range.body).toMatch(can.suggest ? /```suggestion.*\nKeep/ : /```diff\n\+ Keep/);
    expect(await readSummary()).toMatch(new RegExp(`New \\(2\\).*\\D${range.id}\\)`, "s"));
    expect(applied.summaryUrl).toMatch(new RegExp(`\\D${(await change.comments()).at(-1).id}$`));

    expect((await review()).applied).toMatchObject({ outcome: "posted", written: NOTHING });

    model.defects.push(DEFECTS.later);
    await push({ "key.txt": "Leave the key out.\n", "steps.txt": `Wake up.\n${ON_BRANCH}` });
    expect((await review()).applied.written).toEqual({ ...NOTHING, comments: 1 });
    expect(await readSummary()).toContain("1 new, 0 fixed, 2 still open");

    await push({ "key.txt": null });
    const fixed = (await review()).applied;
    const written = { comments: 0, resolved: Number(can.resolve), marked: 1 };
    expect(fixed).toMatchObject({ written, warnings: [] });
    const closed = (await listOwn()).filter(({ body }) => body.includes("**Fixed**"));
    expect(closed).toMatchObject([{ path: "key.txt", resolved: can.resolve }]);
    expect(await readSummary()).toContain("0 new, 1 fixed, 2 still open");

    model.path = "routine.txt";
    await push({ "steps.txt": null, "routine.txt": ON_BRANCH });
    expect((await review()).applied.written).toEqual(NOTHING);
    expect(await readSummary()).toMatch(/0 new, 0 fixed, 2 still open.*routine\.txt:22/s);

    repository.git("switch", "--quiet", "main");
    repository.commit("Move on", { "other.txt": "Another change.\n" });
    repository.git("rebase", "--quiet", "main", "feature");
    await change.push();
    const rebased = await review();
    expect(listPaths(rebased.report)).toEqual(["routine.txt"]);
    expect(rebased.applied).toMatchObject({ outcome: "posted", written: NOTHING });
    expect(await readSummary()).toContain("0 new, 0 fixed, 2 still open");
    expect(await listOwn()).toHaveLength(3);
  });

  test("a thumbs-down dismisses only when it is a writer's", async () => {
    await using scene = await start();
    const { change, review, readSummary } = scene;
    await review();
    const thread = (await change.threads()).find(({ side }) => side === "old");

    await change.thumbsDown("outsider", thread);
    const ignored = (await review()).report;
    expect([ignored.findings.length, ignored.warnings]).toEqual([2, []]);

    await change.thumbsDown("writer", thread);
    expect(listTitles((await review()).report)).toEqual([DEFECTS.range.title]);
    expect(await readSummary()).toContain("### Dismissed (1)");
    expect(await change.threads()).toHaveLength(2);
  });

  test("a writer's reply is answered once, and a withdrawal lasts", async () => {
    await using scene = await start();
    const { change, model, review, readSummary, push } = scene;
    await review();
    const [removal, range] = (await change.threads()).sort((a, b) => a.line - b.line);
    const listAnswers = async (thread) =>
      (await change.replies(thread)).flatMap(({ own, body }) => (own ? body : []));

    await change.reply("outsider", range, GOOD_REASON);
    await change.reply("robot", range, GOOD_REASON);
    await change.reply("writer", removal, GOOD_REASON);
    await review({ post: false });
    expect(model.disputes).toEqual([]);
    const first = await review();
    const written = { ...NOTHING, answered: 1, resolved: Number(can.resolve) };
    expect(first.applied).toMatchObject({ written, warnings: [] });
    expect([listTitles(first.report), model.disputes.length]).toEqual([[DEFECTS.range.title], 1]);
    const [withdrawal] = await listAnswers(removal);
    expect(withdrawal).toContain("**Withdrawn.** So it is.");
    expect(withdrawal).not.toMatch(/^\/merge| @writer/m);

    await change.reply("outsider", range, withdrawal);
    await change.reply("writer", range, "Trust me.");
    expect((await review()).report.passed).toBe(false);
    expect((await review()).applied.written).toEqual(NOTHING);
    expect(await listAnswers(range)).toEqual([expect.stringContaining("stands.** Nothing else")]);
    expect(model.disputes).toHaveLength(2);
    const resolved = (await change.threads()).filter((thread) => thread.resolved);
    expect(resolved.map(({ id }) => id)).toEqual(can.resolve ? [removal.id] : []);

    await change.reply("writer", range, GOOD_REASON);
    await push({ "steps.txt": `Wake up.\n${ON_BRANCH}` });
    expect((await review()).report).toMatchObject({ passed: true, findings: [] });
    await push({ "more.txt": "More.\n" });
    const later = await review();
    expect([later.report.passed, later.applied.written]).toEqual([true, NOTHING]);
    expect(await readSummary()).toMatch(/### Withdrawn \(2\).*after a reply from writer/s);
    expect([(await listAnswers(range)).length, model.disputes.length]).toEqual([2, 3]);
  });

  test("a marker that someone else pastes is neither believed nor edited", async () => {
    await using elsewhere = await start();
    await elsewhere.review();
    const summary = await elsewhere.readSummary();
    await using scene = await start();
    const { change, model, review } = scene;
    await change.comment("outsider", summary);
    for (const { body } of await elsewhere.change.threads())
      await change.startThread("outsider", { path: "steps.txt", line: 22, body });

    model.defects = [DEFECTS.range];
    const { report, applied } = await review();
    expect([listTitles(report), applied.written.comments]).toEqual([[DEFECTS.range.title], 1]);
    expect(await change.comments()).toMatchObject([{ body: summary }, { own: true }]);
  });

  test("a fork's pull request is known for one, and held to the base's config", async () => {
    const onBranch = { "revtrace.yaml": "failOn: low\n" };
    await using scene = await start({ fork: true, onMain: LENIENT, onBranch });
    const { report, pullRequest, applied } = await scene.review();
    expect([pullRequest.fork, report.passed, applied.written.comments]).toEqual([true, true, 2]);

    await scene.push({ "more.txt": "More.\n" });
    const pushed = await scene.review();
    expect(listPaths(pushed.report)).toContain("more.txt");
    expect(pushed.applied).toMatchObject({ outcome: "posted", written: NOTHING });
  });

  test("a large change is read whole, and without git nothing unread passes", async () => {
    const notes = Array.from({ length: 45 }, (_, at) => [`notes/${at} #ü.txt`, `Note ${at}.\n`]);
    await using scene = await start({ onMain: LENIENT, onBranch: Object.fromEntries(notes) });
    const paths = [...notes.map(([path]) => path), "steps.txt"].sort();
    const { report, applied } = await scene.review();
    expect([report.status, listPaths(report), applied.outcome]).toEqual([
      "success",
      paths,
      "posted",
    ]);

    onTestFinished(scene.change.intercept("git", { status: 403 }));
    const thin = (await scene.review({ post: false })).report;
    expect(listPaths(thin)).toEqual(paths);
    expect(thin.warnings).toContainEqual(expect.stringContaining("read through"));
    const isWhole = thin.files.every(({ coverage }) => coverage === "reviewed");
    expect([thin.status, thin.passed]).toEqual(isWhole ? ["success", true] : ["partial", false]);
  });

  test.runIf(!can.postBesideDraft)(
    "a person's draft under the token's account is not published, and loses no finding",
    async () => {
      await using scene = await start();
      await scene.change.startDraft();
      const { applied } = await scene.review();
      expect(applied).toMatchObject({ outcome: "posted", written: NOTHING });
      expect(applied.warnings).toEqual([expect.stringContaining("has a review in draft")]);
      expect(await scene.change.threads()).toEqual([]);
      expect(await scene.readSummary()).toContain("Findings with no comment of their own");
    },
  );

  test("a closed pull request is reviewed as it was, though its branch has moved on", async () => {
    await using scene = await start();
    await scene.change.close();
    await scene.push({ "later.txt": "Later.\n" });
    const { report, pullRequest } = await scene.review({ post: false });
    expect([pullRequest.state, listPaths(report)]).toEqual(["closed", ["steps.txt"]]);
  });

  test("a bad token is named, and a read-only one posts nothing", async () => {
    await using scene = await start();
    const { tokenVariable, readOnlyToken, comments, threads } = scene.change;
    const refusal = await scene.review({ env: { [tokenVariable]: "expired0" } }).catch((it) => it);
    expect(refusal).toBeInstanceOf(InputError);
    expect(refusal.message).toMatch(new RegExp(`valid token.*${tokenVariable}`));
    expect(scene.server.requests).toEqual([]);

    const { report, applied } = await scene.review({ env: { [tokenVariable]: readOnlyToken } });
    expect(report.findings).toHaveLength(2);
    expect(applied).toMatchObject({ outcome: "failed", readOnly: true, written: NOTHING });
    expect([await comments(), await threads()]).toEqual([[], []]);
  });

  test("follows a shared config at its pin, and fails without it", async () => {
    await using scene = await start({ onBranch: { "teams/all.yaml": LENIENT["revtrace.yaml"] } });
    const { repository, change, review } = scene;
    const { owner, repo } = parseChangeUrl(change.url, change.env).ref;
    const commit = repository.git("rev-parse", "HEAD").trim();
    async function pin(at: string): Promise<void> {
      repository.git("switch", "--quiet", "main");
      repository.commit("Pin", {
        "revtrace.yaml": `extends: ${owner}/${repo}:teams/all.yaml@${at}`,
      });
      repository.git("switch", "--quiet", "feature");
      await scene.push({ "revtrace.yaml": `# ${at}\n` });
    }

    await pin(commit);
    expect((await review({ post: false })).report).toMatchObject({ passed: true });
    await pin("1".repeat(40));
    await expect(review({ post: false })).rejects.toThrow(/shared config.*_CONFIG_TOKEN/);
  });

  test("no redirect, of git or of the API, leads to another host", async () => {
    await using scene = await start();
    let visits = 0;
    await using other = createServer((_, reply) => reply.end(String(++visits)));
    await once(other.listen(0, "127.0.0.1"), "listening");
    const location = `http://127.0.0.1:${other.address().port}/shop.git/info/refs?service=git-upload-pack`;

    onTestFinished(scene.change.intercept("git", { status: 307, location }));
    expect((await scene.review()).applied.written.comments).toBe(2);
    onTestFinished(scene.change.intercept("api", { status: 307, location }));
    await expect(scene.review()).rejects.toThrow("is contacted");
    expect(visits).toBe(0);
  });
});
