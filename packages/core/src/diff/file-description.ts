/** What a path holds, where its text doesn't tell. */
export type FileDescription =
  | { kind: "utf-8" }
  /** Decoding can make different bytes look alike, so `digest` is of the bytes. */
  | { kind: "utf-16" | "unknown-encoding"; digest: string }
  /** A submodule, or a path inside one. */
  | { kind: "submodule" }
  /** Git holds only a pointer to the content. */
  | { kind: "lfs" }
  | { kind: "filtered"; state: FilteredState };

/** Why a file behind a git filter is not read. */
export type FilteredState =
  /** The base or the clone sets the filter, and it encrypts. */
  | "encrypted"
  /** The base or the clone sets the filter, and nothing shows that it encrypts. */
  | "withheld"
  /** Only the change sets the filter, and what git stores is not text. */
  | "new-filter"
  /** What git stores may be read, but the file on disk differs from that. */
  | "unstaged"
  /** Its time on disk changed and its size did not. Only the filter could tell more. */
  | "touched";

const POINTER_LINE =
  /^(?:version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1|(?:oid|ext-\d-\w+) sha256:[\da-f]{64}|size \d+)$/;

/** Whether these lines are a Git LFS pointer, or as much of one as a diff shows. */
export function isLfsPointer(lines: readonly string[]): boolean {
  return (
    lines.every((line) => POINTER_LINE.test(line)) && lines.some((line) => line.startsWith("oid "))
  );
}
