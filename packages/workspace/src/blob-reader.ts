import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Socket } from "node:net";
import { MAX_DIFF_BYTES } from "@revtrace/core";
import { type Git, GitError } from "./git.ts";

const IDLE_MS = 2000;

interface Request {
  resolve(content: Buffer | null): void;
  reject(error: Error): void;
}

/**
 * Reads objects through one `git cat-file` process. It needs no closing: when idle, the process
 * doesn't keep Node running, and soon ends.
 */
export class BlobReader {
  readonly #git: Git;
  #child: ChildProcessWithoutNullStreams | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  readonly #waiting = new Set<Request>();
  #header = "";
  /** The object being received. `left` counts the line feed that ends it. */
  #body: { left: number; chunks: Buffer[] | null } | undefined;

  constructor(git: Git) {
    this.#git = git;
  }

  /** Null when the object is missing, or too large to be part of a review. */
  read(object: string): Promise<Buffer | null> {
    return new Promise((resolve, reject) => {
      this.#child ??= this.#start();
      if (this.#waiting.size === 0) this.#setBusy(true);
      this.#waiting.add({ resolve, reject });
      // Requests that are made together go in one write.
      const { stdin } = this.#child;
      stdin.cork();
      stdin.write(`${object}\n`);
      process.nextTick(() => stdin.uncork());
    });
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.#git.start(["cat-file", "--batch"]);
    let stderr = "";
    const fail = (code: number | string | undefined): void => {
      if (this.#child !== child) return;
      [this.#child, this.#body, this.#header] = [undefined, undefined, ""];
      for (const { reject } of this.#waiting)
        reject(new GitError(stderr || "cat-file ended", code));
      this.#waiting.clear();
    };
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      stderr += chunk;
    });
    // A broken pipe is followed by "close", which reports it.
    child.stdin.on("error", () => {});
    child.on("error", (error: NodeJS.ErrnoException) => fail(error.code));
    child.on("close", (code) => fail(code ?? undefined));
    return child;
  }

  #receive(chunk: Buffer): void {
    let rest = chunk;
    while (rest.length > 0) {
      rest = this.#body ? this.#receiveBody(rest, this.#body) : this.#receiveHeader(rest);
    }
  }

  #receiveHeader(bytes: Buffer): Buffer {
    const length = bytes.indexOf("\n") + 1 || bytes.length;
    this.#header += bytes.toString("latin1", 0, length);
    if (this.#header.endsWith("\n")) {
      const size = Number(this.#header.split(" ")[2]);
      this.#header = "";
      if (Number.isNaN(size)) this.#answer(null);
      else this.#body = { left: size + 1, chunks: size > MAX_DIFF_BYTES ? null : [] };
    }
    return bytes.subarray(length);
  }

  #receiveBody(bytes: Buffer, body: { left: number; chunks: Buffer[] | null }): Buffer {
    const part = bytes.subarray(0, body.left);
    body.chunks?.push(part);
    body.left -= part.length;
    if (body.left === 0) {
      this.#body = undefined;
      this.#answer(body.chunks && Buffer.concat(body.chunks).subarray(0, -1));
    }
    return bytes.subarray(part.length);
  }

  #answer(content: Buffer | null): void {
    const [oldest] = this.#waiting;
    if (!oldest) return;
    this.#waiting.delete(oldest);
    oldest.resolve(content);
    if (this.#waiting.size === 0) this.#setBusy(false);
  }

  #setBusy(busy: boolean): void {
    const child = this.#child;
    if (!child) return;
    clearTimeout(this.#idleTimer);
    for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) {
      if (busy) handle.ref();
      else handle.unref();
    }
    if (busy) return;
    this.#idleTimer = setTimeout(() => {
      this.#child = undefined;
      child.stdin.end();
    }, IDLE_MS).unref();
  }
}
