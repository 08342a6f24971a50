import { GoogleAuth } from "google-auth-library";
import { nonBlank } from "../../provider.ts";
import { signIn } from "../access/sign-in.ts";
import type { JsonRequest, Target } from "../service.ts";
import { readLocation } from "./places.ts";

const SCOPE = "https://www.googleapis.com/auth/cloud-platform";

interface Access {
  /** The model's address, to which `:method` is added. */
  url: string;
  headers: Record<string, string>;
}

/** Vertex AI serves each publisher's models in that publisher's own format. */
export function openVertex(
  publisher: "google" | "anthropic",
  target: Target,
): (request: JsonRequest) => Promise<Access> {
  const { id, baseUrl, key, env } = target;
  const projectId = nonBlank(env.GOOGLE_CLOUD_PROJECT);
  const location = readLocation(env);
  const auth = new GoogleAuth({ scopes: SCOPE, projectId });

  function urlIn(project: string | undefined): string {
    const place = project ? `/projects/${encodeURIComponent(project)}/locations/${location}` : "";
    // A version follows an `@`, which may stand in a path.
    const model = encodeURIComponent(id).replace("%40", "@");
    return `${baseUrl}/v1${place}/publishers/${publisher}/models/${model}`;
  }

  // A key belongs to a project, so it needs none named.
  if (key) return async () => ({ url: urlIn(projectId), headers: { "x-goog-api-key": key.value } });
  return ({ signal }) =>
    signIn(signal, async () => {
      const headers = Object.fromEntries(await auth.getRequestHeaders());
      const token = headers.authorization?.split(" ")[1];
      if (token) target.secrets.add(token);
      return { url: urlIn(await auth.getProjectId()), headers };
    });
}
