import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";

// Not secretlint's rules: masking must be synchronous, cover exactly the credential and catch a
// plain `password=`, and its preset obeys a comment in the scanned text.

/** Kind, label and format. The first that fits wins, so a longer prefix comes before a shorter. */
const FORMATS: readonly (readonly [string, string, RegExp])[] = [
  ["anthropic_api_key", "Anthropic API key", /sk-ant-[\w-]{20,300}/],
  ["openrouter_api_key", "OpenRouter API key", /sk-or-v1-[\da-f]{64}/],
  ["openai_api_key", "OpenAI API key", /sk-(?:proj|svcacct|admin)-[\w-]{20,300}/],
  ["openai_api_key", "OpenAI-style API key", /sk-[A-Za-z\d]{32,300}/],
  ["groq_api_key", "Groq API key", /gsk_[A-Za-z\d]{40,100}/],
  ["xai_api_key", "xAI API key", /xai-[A-Za-z\d]{60,100}/],
  ["google_api_key", "Google API key", /AIza[\w-]{35}/],
  ["google_oauth_secret", "Google OAuth client secret", /GOCSPX-[\w-]{28}/],
  ["google_access_token", "Google access token", /ya29\.[\w-]{30,2000}/],
  ["hugging_face_token", "Hugging Face token", /hf_[A-Za-z\d]{34,40}/],
  ["langsmith_api_key", "LangSmith API key", /lsv2_(?:pt|sk)_[\da-f]{32}_[\da-f]{10}/],
  ["aws_access_key", "AWS access key", /(?:AKIA|ASIA)[A-Z\d]{16}/],
  ["github_token", "GitHub token", /gh[pousr]_[A-Za-z\d]{36,255}/],
  ["github_token", "GitHub token", /github_pat_\w{50,255}/],
  ["gitlab_token", "GitLab token", /gl(?:pat|dt|rt|ptt)-[\w-]{20,300}/],
  ["slack_token", "Slack token", /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{15,250}/],
  [
    "slack_webhook",
    "Slack webhook",
    /(?<=hooks\.slack\.com\/services\/)T\w{6,14}\/B\w{6,14}\/\w{20,40}/,
  ],
  ["stripe_key", "Stripe secret key", /[sr]k_(?:live|test)_[A-Za-z\d]{20,250}/],
  ["webhook_secret", "Webhook signing secret", /whsec_[A-Za-z\d]{32,100}/],
  ["npm_token", "npm token", /npm_[A-Za-z\d]{36}/],
  ["pypi_token", "PyPI token", /pypi-AgE[\w-]{50,1000}/],
  ["docker_token", "Docker Hub token", /dckr_[po]at_[\w-]{27,40}/],
  ["sendgrid_api_key", "SendGrid API key", /SG\.[\w-]{22}\.[\w-]{43}/],
  ["shopify_token", "Shopify token", /shp(?:at|ca|pa|ss)_[\da-fA-F]{32}/],
  ["digitalocean_token", "DigitalOcean token", /do[opr]_v1_[\da-f]{64}/],
  ["databricks_token", "Databricks token", /dapi[\da-f]{32}/],
  ["vault_token", "Vault token", /hv[sb]\.[\w-]{24,500}/],
  ["linear_api_key", "Linear API key", /lin_api_[A-Za-z\d]{40}/],
  ["age_secret_key", "age secret key", /AGE-SECRET-KEY-1[A-Z\d]{58}/],
  ["jwt", "JSON Web Token", /eyJ[\w-]{8,500}\.eyJ[\w-]{4,8000}\.[\w-]{16,2000}/],
];

// A token stands alone, or follows an escape such as `\n` or `%3D`. The same letters in the
// middle of a digest or of base64 data are chance.
const ANY_FORMAT = new RegExp(
  String.raw`(?:(?<!\w)|(?<=\\[nrt]|%[\dA-Fa-f]{2}))` +
    `(?:${FORMATS.map(([, , format]) => `(${format.source})`).join("|")})` +
    String.raw`(?![A-Za-z\d])`,
  "g",
);
/** A quick first test on the formats' prefixes, many times faster than the full pattern. */
const ANY_START = new RegExp(
  FORMATS.map(([, , { source }]) => source.replace(/^\(\?<=(.*?)\)/, "$1").split("{")[0]).join("|"),
);
const DOCUMENTED = /example|(.)\1{11}|^[sr]k_test_/i;

/** Tokens that a provider's own format gives away, wherever they stand. */
export function* findTokens(text: string, origin: Origin): Generator<Secret> {
  if (!ANY_START.test(text)) return;
  for (const match of text.matchAll(ANY_FORMAT)) {
    const format = FORMATS.find((_, index) => match[index + 1] !== undefined);
    if (!format) continue;
    const [kind, label] = format;
    // Anyone can mint a JWT for a test, but a provider's token is as live there as anywhere.
    const madeUp = kind === "jwt" ? origin.illustrative : DOCUMENTED.test(match[0]);
    const end = match.index + match[0].length;
    yield { kind, label, start: match.index, end, confidence: madeUp ? "possible" : "certain" };
  }
}
