import { InputError } from "@revtrace/core";
import type { PullRequest } from "@revtrace/forge";
import { KEY_VARIABLES } from "@revtrace/models";
import { findProvider, lacksCredentials } from "@revtrace/models/internal";
import { isPrivileged, type Skip, skip } from "./event.ts";
import type { Inputs } from "./inputs.ts";

type Env = Readonly<Record<string, string | undefined>>;

const NO_KEY = `This job has no provider's key. A fork's pull request gets no secrets, and Dependabot's only those under Settings > Secrets > Dependabot. Otherwise, put one of ${KEY_VARIABLES.join(", ")} in the step's env, or set \`provider\` to one that needs no key.`;

/** Checks are the change's own code, and it can read all that this process was given. */
export function refuseUnsafeChecks(
  { flags, stateSecret, databaseUrl }: Inputs,
  eventName: string,
): void {
  if (!flags.runChecks) return;
  if (isPrivileged(eventName)) {
    throw new InputError(
      `run-checks is refused under ${eventName}, which would hand the change's code this job's secrets. Run checks under pull_request.`,
    );
  }
  if (stateSecret || databaseUrl) {
    throw new InputError(
      `run-checks is refused beside ${stateSecret ? "state-secret" : "a database's URL"}, which the change's code could read and forge reviews with. Leave one of them out.`,
    );
  }
}

/** Or an author could turn a failing pull request into a draft, or close it, until its job has passed. */
export const NO_LONGER_READY =
  "This job can't pass without a review, because it was started for a pull request that was ready. Reopening that, or marking it as ready, starts a new one.";

export function findReasonToSkip(pull: PullRequest, { drafts }: Inputs): Skip | undefined {
  if (pull.state !== "open") return skip(`#${pull.number} is closed.`);
  if (pull.draft && !drafts) return skip(`#${pull.number} is a draft, and drafts is not true.`);
  return undefined;
}

/** Why no model may read the change, with the cure; undefined when one may. */
export function whyNoModel(
  { flags, forkLabel }: Inputs,
  run: { eventName: string; env: Env; pull: PullRequest | undefined },
): string | undefined {
  const { eventName, env, pull } = run;
  if (flags.provider === "none") return undefined;
  const isLabel = (label: string): boolean => label.toLowerCase() === forkLabel.toLowerCase();
  if (pull?.fork && isPrivileged(eventName) && forkLabel !== "*" && !pull.labels.some(isLabel)) {
    return `A model reads a fork's change once a maintainer adds the label "${forkLabel}".`;
  }
  // Nor does it get an OIDC token, and a chain must not fall back on the runner's own identity.
  const cannotSignIn =
    pull?.fork && !isPrivileged(eventName) && findProvider(flags.provider)?.signsInWith;
  return cannotSignIn || lacksCredentials(flags.provider, env) ? NO_KEY : undefined;
}
