import { type ForgePullRequest, startForgeServer } from "@revtrace/testkit";
import type { ForgeHarness, HostedComment } from "./harness.fixture.ts";

const BOT = "github-actions[bot]";
const ROBOT = "helper[bot]";

/** The testkit's GitHub, as an Enterprise Server with short pages. */
export const githubHarness: ForgeHarness = {
  name: "GitHub",
  can: { resolve: true, ranges: true, suggest: true },
  async open(repository, { fork }) {
    const forge = await startForgeServer(repository, {
      enterprise: true,
      limits: { pageSize: 2, diffFiles: 20, listedFiles: 30 },
      collaborators: { writer: "write", outsider: "triage", [ROBOT]: "write" },
    });
    const pull = forge.openPullRequest({ head: "feature", fork, author: "outsider" });
    const createToken = (level: "read" | "write"): string =>
      forge.createToken({ permissions: { contents: level, "pull-requests": level } });
    const toComment = ({
      id,
      body,
      author,
    }: ForgePullRequest["comments"][number]): HostedComment => ({ id, body, own: author === BOT });
    const findThread = (id: number) => pull.threads.find(({ comments }) => comments[0]?.id === id);
    return {
      url: pull.url,
      env: { GITHUB_API_URL: forge.apiUrl, GITHUB_TOKEN: createToken("write") },
      tokenVariable: "GITHUB_TOKEN",
      readOnlyToken: createToken("read"),
      // It serves the repository itself.
      push: async () => {},
      close: async () => pull.edit({ state: "closed" }),
      comments: async () => pull.comments.map(toComment),
      threads: async () =>
        pull.threads.flatMap((thread) =>
          thread.comments.slice(0, 1).map((first) => ({
            ...toComment(first),
            path: thread.path,
            line: thread.originalLine,
            startLine: thread.originalStartLine,
            side: thread.side === "LEFT" ? "old" : "new",
            resolved: thread.isResolved,
          })),
        ),
      comment: async (by, body) => void pull.comment(by, body),
      startThread: async (by, comment) => pull.startThread(by, comment),
      startDraft: async () => pull.startDraft(BOT),
      reply: async (by, { id }, body) =>
        pull.reply(findThread(id)?.id ?? "", by === "robot" ? ROBOT : by, body),
      replies: async ({ id }) => findThread(id)?.comments.slice(1).map(toComment) ?? [],
      thumbsDown: async (by, { id }) => pull.react(id, by, "THUMBS_DOWN"),
      intercept: (kind, { status, location }) =>
        forge.intercept((request) =>
          (request.kind === "git") === (kind === "git")
            ? { status, ...(location && { headers: { location } }) }
            : undefined,
        ),
      [Symbol.asyncDispose]: forge.close,
    };
  },
};
