/** Read-only access to the repository around a change. */
export interface Workspace {
  /** A text file before (`base`) or after (`head`) the change; null when there is none. */
  readFile(path: string, revision: "base" | "head"): Promise<string | null>;
  /**
   * Which of these paths hold generated or vendored code. Only the base revision decides, so a
   * change can't exempt itself from review.
   */
  exemptions(paths: readonly string[]): Promise<Map<string, Exemption>>;
}

export type Exemption = "generated" | "vendored";
