import { KEY_VARIABLES } from "@revtrace/models";
import { findProvider } from "@revtrace/models/internal";

/** All that a workflow must know about one provider. */
export interface ModelAccess {
  /** The shared workflow's inputs. */
  with?: Record<string, string>;
  /** What the job acts as, once the cloud has taken its OIDC token. */
  identity?: string;
  /** The repository's variables that it reads. */
  variables?: string[];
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
    identity: "an Entra application with the role Cognitive Services OpenAI User",
    with: { provider: "azure", model: variable("AZURE_OPENAI_DEPLOYMENT") },
    variables: [
      "AZURE_CLIENT_ID",
      "AZURE_TENANT_ID",
      "AZURE_OPENAI_DEPLOYMENT",
      "AZURE_OPENAI_ENDPOINT",
    ],
    secrets: [],
    note: "If the deployment isn't named after its model, set baseModel in revtrace.yaml.",
  },
  bedrock: {
    identity: "an IAM role that has bedrock:InvokeModel and bedrock:InvokeModelWithResponseStream",
    with: { provider: "bedrock" },
    variables: ["AWS_ROLE_ARN", "AWS_REGION"],
    secrets: [],
  },
  vertex: {
    identity: "a service account with the role Vertex AI User",
    with: { provider: "vertex" },
    variables: [
      "GOOGLE_CLOUD_PROJECT",
      "GOOGLE_WORKLOAD_IDENTITY_PROVIDER",
      "GOOGLE_SERVICE_ACCOUNT",
      "GOOGLE_CLOUD_LOCATION",
    ],
    secrets: [],
    note: "GOOGLE_CLOUD_LOCATION is optional, and global by default.",
  },
  "openai-compatible": {
    with: { provider: "openai-compatible", model: variable("REVTRACE_MODEL") },
    variables: ["REVTRACE_MODEL"],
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
