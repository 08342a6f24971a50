import type { TempRepository } from "@revtrace/testkit";

/** One kind of host, as the contract's tests drive it. */
export interface ForgeHarness {
  name: string;
  can: { resolve: boolean; ranges: boolean; suggest: boolean; postBesideDraft?: boolean };
  /** Hosts the repository's `main` privately, and opens a pull request from its `feature`. */
  open(repository: TempRepository, options: { fork: boolean }): Promise<HostedChange>;
}

/** The `outsider` can see the pull request and comment on it, but can't write to the code. The `robot` can. */
export type Person = "writer" | "outsider" | "robot";

export interface HostedComment {
  id: number;
  body: string;
  /** By the account of the token in `env`. */
  own: boolean;
}

export interface HostedThread extends HostedComment {
  path: string;
  /** The last line, as it was when the comment was posted. */
  line: number;
  startLine: number | null;
  side: "old" | "new";
  resolved: boolean;
}

export interface HostedChange extends AsyncDisposable {
  url: string;
  /** The host's address, and a token that may post and resolve. */
  env: Record<string, string>;
  tokenVariable: string;
  readOnlyToken: string;
  /** Force-pushes both branches. It need not wait for the host to take that in. */
  push(): Promise<void>;
  close(): Promise<void>;
  /** Those that stand on no line, oldest first. */
  comments(): Promise<HostedComment[]>;
  /** The first comment of each published thread, oldest first. */
  threads(): Promise<HostedThread[]>;
  comment(by: Person, body: string): Promise<void>;
  startThread(by: Person, comment: { path: string; line: number; body: string }): Promise<void>;
  /** As a person who shares the token's account, begins a review and leaves it unpublished. Not needed with `postBesideDraft`. */
  startDraft?(): Promise<void>;
  reply(by: Person, thread: HostedThread, body: string): Promise<void>;
  /** What follows a thread's first comment, oldest first. */
  replies(thread: HostedThread): Promise<HostedComment[]>;
  thumbsDown(by: Person, thread: HostedThread): Promise<void>;
  /** Answers git's requests, or all others, in the host's place. Returns a function that ends it. */
  intercept(kind: "git" | "api", reply: { status: number; location?: string }): () => void;
}
