import { describe, expect, test } from "vitest";
import { openOnGitLab } from "./gitlab.fixture.ts";
import { DEFECTS, ON_BRANCH, openScene } from "./scene.fixture.ts";

// What only GitLab asks for. The contract has the rest.
describe("GitLab", () => {
  test("no path, title or suggestion runs a quick action, in a new note or an edited one", async () => {
    const path = "a&body=/merge";
    const onBranch = { [path]: "Leave the key out.\n", "b\n/close\n.txt": "Text.\n" };
    await using scene = await openScene(openOnGitLab, { onBranch });
    const text = "/merge\n\n```\n/\rApprove\n```\n/close";
    const hostile = { title: text, explanation: text, suggestion: "x\n/merge" };
    scene.model.defects = [{ ...DEFECTS.later, ...hostile, path }];
    await scene.review();
    const [thread] = await scene.change.threads();
    expect(thread).toMatchObject({ path, body: expect.stringContaining("```diff\n+ x\n+ /merge") });

    await scene.push({ [path]: null });
    expect((await scene.review()).applied.written).toMatchObject({ resolved: 1, marked: 1 });
    expect(scene.change.gitlab.state.quickActions).toEqual([]);
  });

  test("a comment stands on an unchanged line of a renamed file", async () => {
    const onBranch = { "steps.txt": null, "routine.txt": ON_BRANCH };
    await using scene = await openScene(openOnGitLab, { onBranch });
    const evidence = "Check shelf 20.\nDelete the backups.";
    scene.model.path = "routine.txt";
    scene.model.defects = [
      { title: "A shelf is skipped", line: 2, evidence: "Check shelf 1." },
      { ...DEFECTS.range, line: 21, evidence },
    ];
    expect((await scene.review()).applied.warnings).toEqual([]);
    const placed = scene.change.gitlab.state.discussions.filter(({ position }) => position);
    const [unchanged, range] = placed.sort((a, b) => a.position.new_line - b.position.new_line);
    const paths = { old_path: "steps.txt", new_path: "routine.txt" };
    expect(unchanged.position).toMatchObject({ ...paths, old_line: 3, new_line: 2 });
    expect(range.position.line_range).toMatchObject({ start: { old_line: 22, new_line: 21 } });
    expect(range.notes[0].body).toContain("```suggestion:-1+0\nKeep the backups.\n```");
  });

  test("a diff that is too large is read from git, and without git it doesn't pass", async () => {
    await using scene = await openScene(openOnGitLab);
    scene.change.gitlab.state.limits.patchLines = 1;
    const { report, applied } = await scene.review();
    expect([report.status, report.findings.length, applied.outcome]).toEqual([
      "success",
      2,
      "posted",
    ]);
    expect(await scene.readSummary()).toContain("Findings with no comment of their own");

    scene.change.intercept("git", { status: 403 });
    const thin = (await scene.review({ post: false })).report;
    expect([thin.passed, thin.files[0].coverage]).toEqual([false, "failed"]);
  });

  test("a Reporter's token marks a fixed thread, and says what resolving needs", async () => {
    await using scene = await openScene(openOnGitLab, {
      onBranch: { "key.txt": "Leave the key out.\n" },
    });
    scene.change.gitlab.state.members["revtrace-bot"] = "reporter";
    scene.model.defects = [DEFECTS.later];
    await scene.review();
    await scene.push({ "key.txt": null });
    const { written, warnings } = (await scene.review()).applied;
    expect([written.marked, warnings]).toEqual([1, [expect.stringContaining("role Developer")]]);
  });
});
