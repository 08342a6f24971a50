import { parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { GITHUB_DIALECT } from "../dialect.ts";
import { writePlan } from "./apply.ts";
import { planComments } from "./plan.ts";
import { Conversation, findingAt, NAME, reportOf, sha } from "./review.fixture.ts";

const { files } = parseDiff(`diff --git a/old.txt b/a.txt
rename from old.txt
rename to a.txt
--- a/old.txt
+++ b/a.txt
@@ -4,3 +1,3 @@
-gone
 line 1
+line 2
 line 3
`);
const { posted } = new Conversation();
const FINDING = findingAt(2, { endLine: 3, evidence: "line 2\nline 3", suggestion: "mended" });

function plan(differences) {
  const pullRequest = { ...NAME, headSha: sha("a") };
  const dialect = { ...GITHUB_DIALECT, ...differences };
  return planComments({ report: reportOf([FINDING]), files, pullRequest, posted, dialect });
}

test("a comment knows its place on both sides, and its suggestion has the host's tag", () => {
  const [comment] = plan({ suggestionTag: (_, lines) => `suggestion:-${lines - 1}+0` }).comments;
  expect(comment.span).toEqual({
    oldPath: "old.txt",
    first: { kind: "added", oldLine: 6, newLine: 2 },
    last: { kind: "context", oldLine: 6, newLine: 3 },
  });
  expect(comment.text).toContain("```suggestion:-1+0\nmended\n```");
});

test("without ranges and suggestions, it stands on the last line and shows the code", () => {
  const [comment] = plan({ ranges: false, suggestionTag: () => undefined }).comments;
  expect(comment.anchor).toEqual({ path: "a.txt", line: 3, side: "RIGHT" });
  expect(comment.text).toContain("```diff\n+ mended\n```");
});

test("every text is made inert in the host's way, and no marker is", async () => {
  const bodies = [];
  await writePlan(
    plan({ makeInert: () => "inert" }),
    {},
    {
      hasToken: true,
      readComments: async () => posted,
      readHead: async () => sha("a"),
      postComments: async ([{ body }]) => ({ posted: bodies.push(body), warnings: [] }),
      writeSummary: async (_, body) => bodies.push(body),
    },
  );
  expect(bodies).toEqual([
    expect.stringMatching(/^<!-- revtrace:finding \S+ \S+ -->\n\ninert$/),
    expect.stringMatching(/^<!-- revtrace:summary \S+ \S+ -->\n\ninert$/),
  ]);
});
