import { SECRET_VARIABLE } from "@revtrace/engine/internal";
import { STATE_FOLDER } from "../review/pipeline.ts";
import { findModelAccess } from "./model-access.ts";
import { findProgram, type Source } from "./source.ts";

/** How a job reaches a provider that needs more than a key. */
interface JobAccess {
  /** Whom the job's OIDC token is for, if it signs in with one. It is written to `$PWD/token`. */
  audience?: string;
  script?: string[];
  flags: string;
}

const GOOGLE_AUDIENCE = "//iam.googleapis.com/$GOOGLE_WORKLOAD_IDENTITY_PROVIDER";

const ACCESS: Record<string, JobAccess> = {
  azure: {
    audience: "api://AzureADTokenExchange",
    script: [
      'export AZURE_FEDERATED_TOKEN_FILE="$PWD/token" AZURE_TOKEN_CREDENTIALS=WorkloadIdentityCredential',
    ],
    flags: ' --provider azure --model "$AZURE_OPENAI_DEPLOYMENT"',
  },
  bedrock: {
    audience: "sts.amazonaws.com",
    script: ['export AWS_WEB_IDENTITY_TOKEN_FILE="$PWD/token"'],
    flags: " --provider bedrock",
  },
  vertex: {
    audience: `https:${GOOGLE_AUDIENCE}`,
    script: [
      'export GOOGLE_APPLICATION_CREDENTIALS="$PWD/google.json"',
      `|
      cat > google.json <<END
      {
        "type": "external_account",
        "audience": "${GOOGLE_AUDIENCE}",
        "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
        "token_url": "https://sts.googleapis.com/v1/token",
        "credential_source": { "file": "$PWD/token" },
        "service_account_impersonation_url": "https://iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/$GOOGLE_SERVICE_ACCOUNT:generateAccessToken"
      }
      END`,
    ],
    flags: " --provider vertex",
  },
  "openai-compatible": { flags: " --provider openai-compatible" },
};

export function renderJob(source: Source, provider: string | undefined): string {
  const { audience, script = [], flags = "" } = ACCESS[provider ?? ""] ?? {};
  const { get, start } = findProgram(source, "$CI_SERVER_URL");
  const idTokens = audience ? `\n  id_tokens:\n    REVTRACE_ID_TOKEN:\n      aud: ${audience}` : "";
  const signIn = audience ? ['printf %s "$REVTRACE_ID_TOKEN" > token', ...script] : [];
  const commands = [...get, ...signIn, `${start} --post${flags}`];
  return `revtrace:
  image: node:24
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # The change is read through the API. It is never checked out, and none of its scripts run here.
  inherit:
    default: [tags]
  needs: []
  variables:
    GIT_STRATEGY: none
  interruptible: true
  timeout: 30m${idTokens}
  cache:
    key: revtrace-$CI_MERGE_REQUEST_IID
    paths: [${STATE_FOLDER}/]
    when: always
  script:
    # Other jobs can write any file into the cache, so only its signed state is read.
    - cd "$(mktemp -d)"
${commands.map((command) => `    - ${command}\n`).join("")}`;
}

export function variablesAdvice(provider: string | undefined): string {
  const { secrets, isChoice, identity, variables = [], note } = findModelAccess(provider);
  const lines = [
    "GITLAB_TOKEN, masked: a token with the scope api and the role Developer",
    `${SECRET_VARIABLE}, masked: from openssl rand -hex 32`,
    ...(isChoice ? [`One of ${secrets.join(", ")}`] : secrets).map((name) => `${name}, masked`),
    ...variables,
  ];
  return [
    identity &&
      `No key is stored: the job signs in with OIDC. Let this project's jobs act as ${identity}.`,
    "Add these under Settings > CI/CD > Variables. Don't protect them, or a merge request's job won't get them:",
    lines.map((line) => `  ${line}`).join("\n"),
    note,
    `Then commit the files. Whoever can push a branch can edit the job and read these, and a fork's
pipeline gets none, so its review fails. Revtrace's docs/gitlab.md has the rest.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
