/** One question for the coding agent that called Revtrace. Its secrets are masked. */
export interface RelayedQuestion {
  stage: string;
  instructions: string;
  message: string;
  /** The reply's JSON Schema. */
  schema: Record<string, unknown>;
  /** It judges the work of other replies, so whoever wrote those must not answer it. */
  needsFreshContext: boolean;
  /** The reply's JSON, fit to be stored, or what is wrong with the reply. */
  check(reply: string): Promise<{ json: string } | { problem: string }>;
}

/** Takes questions to the calling agent, whose replies come in a later process. */
export interface Relay {
  /** Resolves to JSON that passed `check`. Rejects with `Unanswered` while there is none. */
  ask(question: RelayedQuestion): Promise<string>;
}

/** The work can't go on until the calling agent replies. It is to be run again then. */
export class Unanswered extends Error {
  override readonly name = "Unanswered";
  override readonly message = "The calling agent has not answered yet.";
}
