/** How one kind of host's comments and words differ from the others'. */
export interface Dialect {
  /** Its word for a pull request. */
  noun: string;
  /** What stands between a repository and a pull request's number, as in `acme/shop#12`. */
  numberSign: string;
  /** A comment can stand on several lines. If not, it stands on the last of a finding's. */
  ranges: boolean;
  /**
   * The tag of the code fence that offers `code` in place of `lines` lines, which end at the
   * commented one. Where there is none, the code is only shown.
   */
  suggestionTag(code: string, lines: number): string | undefined;
  /**
   * Disarms what this host alone acts on in finished Markdown, such as a command at the start of a
   * line. Every text passes through it as it is written, and an edited one passes again.
   */
  makeInert?(markdown: string): string;
}

export const GITHUB_DIALECT: Dialect = {
  noun: "pull request",
  numberSign: "#",
  ranges: true,
  suggestionTag: () => "suggestion",
};
