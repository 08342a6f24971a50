/**
 * `certain`: a provider's own format, or a private key. `likely`: a literal in a credential's
 * place that is very probably real. `possible`: worth masking, but probably a fixture or an example.
 */
export type Confidence = "certain" | "likely" | "possible";

export interface Secret {
  /** A snake_case tag, such as `aws_access_key`. */
  kind: string;
  /** For people, such as "AWS access key". */
  label: string;
  /** Offsets in the text, as `String.prototype.slice` takes them. */
  start: number;
  end: number;
  confidence: Confidence;
}

export interface SecretOptions {
  /** The file that the text is from. It tells code from config, and fixtures from the real thing. */
  path?: string | undefined;
}
