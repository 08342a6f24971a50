import type { ChangeRef } from "../change.ts";
import type { ForgeHost } from "../host.ts";
import { matchChangeUrl, refuseChangeUrl } from "../url.ts";
import { GITHUB } from "./host.ts";

/** Takes the address of any of a pull request's pages. It only names one: it is never requested. */
export function parsePullRequestUrl(text: string, host: ForgeHost): ChangeRef {
  const ref = matchChangeUrl(text, GITHUB, host);
  if (ref) return ref;
  throw refuseChangeUrl(text, [{ kind: GITHUB, host }]);
}
