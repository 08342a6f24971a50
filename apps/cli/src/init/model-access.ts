import { KEY_VARIABLES } from "@revtrace/models";
import { findProvider } from "@revtrace/models/internal";

/** All that a workflow must know about one provider. */
export interface ModelAccess {
  /** The review's inputs and variables. */
  with?: Record<string, string>;
  env?: Record<string, string>;
  /** The cloud's own action, which trades the job's OIDC token for short-lived credentials. */
  login?: { uses: string; with: Record<string, string>; trust: string };
  /** The repository's secrets, which become the review's variables of the same names. */
  secrets: readonly string[];
  /** Any one of the secrets is enough. */
  isChoice?: boolean;
  /** Said after the commands that set the secrets and variables. */
  note?: string;
}

const variable = (name: string): string => `\${{ vars.${name} }}`;

const BEYOND_A_KEY: Record<string, ModelAccess> = {
  azure: {
    login: {
      uses: "azure/login@f5d393ae46f8fde4be8b75f32e3fc50e654ad0ca # v3.0.1",
      with: {
        "client-id": variable("AZURE_CLIENT_ID"),
        "tenant-id": variable("AZURE_TENANT_ID"),
        "allow-no-subscriptions": "true",
      },
      trust: "an Entra application with the role Cognitive Services OpenAI User",
    },
    with: { provider: "azure", model: variable("AZURE_OPENAI_DEPLOYMENT") },
    env: {
      AZURE_OPENAI_ENDPOINT: variable("AZURE_OPENAI_ENDPOINT"),
      // Or the chain would first try the identity of the runner's own machine.
      AZURE_TOKEN_CREDENTIALS: "AzureCliCredential",
    },
    secrets: [],
    note: "If the deployment isn't named after its model, set baseModel in revtrace.yaml.",
  },
  bedrock: {
    login: {
      uses: "aws-actions/configure-aws-credentials@e6de054238d6b7531b4efff3b6587d9aade6a06c # v6.2.3",
      with: { "role-to-assume": variable("AWS_ROLE_ARN"), "aws-region": variable("AWS_REGION") },
      trust: "an IAM role that has bedrock:InvokeModel and bedrock:InvokeModelWithResponseStream",
    },
    with: { provider: "bedrock" },
    secrets: [],
  },
  vertex: {
    login: {
      uses: "google-github-actions/auth@7c6bc770dae815cd3e89ee6cdf493a5fab2cc093 # v3.0.0",
      with: {
        project_id: variable("GOOGLE_CLOUD_PROJECT"),
        workload_identity_provider: variable("GOOGLE_WORKLOAD_IDENTITY_PROVIDER"),
        service_account: variable("GOOGLE_SERVICE_ACCOUNT"),
      },
      trust: "a service account with the role Vertex AI User",
    },
    with: { provider: "vertex" },
    env: { GOOGLE_CLOUD_LOCATION: variable("GOOGLE_CLOUD_LOCATION") },
    secrets: [],
    note: "GOOGLE_CLOUD_LOCATION is optional, and global by default.",
  },
  "openai-compatible": {
    with: { provider: "openai-compatible", model: variable("REVTRACE_MODEL") },
    secrets: ["REVTRACE_BASE_URL", "REVTRACE_API_KEY", "REVTRACE_CUSTOM_HEADERS"],
    note: "REVTRACE_CUSTOM_HEADERS is optional. Set baseModel or price in revtrace.yaml, so that maxCost holds.",
  },
};

export function canSetUp(provider: string): boolean {
  return provider in BEYOND_A_KEY || findProvider(provider)?.suggestedVariable !== undefined;
}

/** With no provider named, the workflow passes every key, and the one that is set decides. */
export function findModelAccess(provider: string | undefined): ModelAccess {
  const key = findProvider(provider)?.suggestedVariable;
  if (key) return { secrets: [key] };
  return BEYOND_A_KEY[provider ?? ""] ?? { secrets: KEY_VARIABLES, isChoice: true };
}

/** The repository's variables that the workflow reads. */
export function listVariables(access: ModelAccess): string[] {
  return JSON.stringify(access).match(/(?<=vars\.)\w+/g) ?? [];
}
