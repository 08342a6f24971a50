import { type GitLabDiscussion, startGitLabServer, type TempRepository } from "@revtrace/testkit";
import type { ForgeHarness, HostedChange, HostedComment } from "./harness.fixture.ts";

const ROBOT = "project_7_bot_0a1b";

function toComment({ notes: [first] }: Pick<GitLabDiscussion, "notes">): HostedComment {
  return { id: first?.id ?? 0, body: first?.body ?? "", own: first?.author === "revtrace-bot" };
}

/** The testkit's GitLab, under a sub-path, with a nested group and short pages. */
export async function openOnGitLab(repository: TempRepository, { fork = false } = {}) {
  const gitlab = await startGitLabServer(repository, {
    subPath: "/gitlab",
    limits: { pageSize: 4, files: 30 },
    members: { writer: "developer", outsider: "reporter", [ROBOT]: "developer" },
  });
  const request = gitlab.openMergeRequest({ head: "feature", fork, author: "outsider" });
  const { discussions } = gitlab.state;
  const findThread = (id: number) => discussions.find(({ notes }) => notes[0]?.id === id);
  const change: HostedChange = {
    url: request.url,
    env: { GITLAB_URL: gitlab.url, GITLAB_TOKEN: gitlab.token },
    tokenVariable: "GITLAB_TOKEN",
    readOnlyToken: gitlab.createToken("revtrace-bot", "read_api"),
    // It serves the repository itself.
    push: async () => {},
    close: async () => request.edit({ state: "closed" }),
    comments: async () => discussions.filter(({ position }) => !position).map(toComment),
    threads: async () =>
      discussions.flatMap((discussion) => {
        const { position, resolved } = discussion;
        if (!position) return [];
        const start = position.line_range?.start;
        return {
          ...toComment(discussion),
          path: position.new_path,
          line: position.new_line ?? position.old_line ?? 0,
          startLine: start?.new_line ?? start?.old_line ?? null,
          side: position.new_line ? "new" : "old",
          resolved,
        };
      }),
    comment: async (by, body) => void request.comment(by, body),
    startThread: async (by, { body, ...at }) => void request.comment(by, body, at),
    async reply(by, { id }, body) {
      const thread = findThread(id);
      if (thread) request.reply(thread, by === "robot" ? ROBOT : by, body);
    },
    replies: async ({ id }) =>
      (findThread(id)?.notes.slice(1) ?? []).map((note) => toComment({ notes: [note] })),
    thumbsDown: async (username, { id }) => {
      const note = discussions.flatMap(({ notes }) => notes).find((one) => one.id === id);
      note?.awards.push({ username, name: "thumbsdown" });
    },
    intercept: (kind, { status, location }) =>
      gitlab.intercept((asked) =>
        (asked.kind === "git") === (kind === "git")
          ? { status, ...(location && { headers: { location } }) }
          : undefined,
      ),
    [Symbol.asyncDispose]: gitlab.close,
  };
  return Object.assign(change, { gitlab, request });
}

export const gitlabHarness: ForgeHarness = {
  name: "GitLab",
  can: { resolve: true, ranges: true, suggest: true, postBesideDraft: true },
  open: openOnGitLab,
};
