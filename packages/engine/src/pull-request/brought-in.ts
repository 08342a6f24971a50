import type { Dismissal } from "@revtrace/core";
import { compareSeverity, errorMessage } from "@revtrace/core/internal";
import type { Posted, RepositoryName, SigningOptions } from "@revtrace/forge";
import type { Forge, GitHubForge } from "@revtrace/forge/internal";
import type { ChangeInput } from "@revtrace/stages";

type Decided = Pick<Posted, "open" | "dismissals" | "warnings">;
type Inherited = Omit<ChangeInput, "diff"> & { warnings: string[] };

/** Two pull requests can have a finding of the same id. */
function labelWith(number: number, { open, dismissals, warnings }: Posted): Decided {
  const label = (id: string): string => `${number}-${id}`;
  return {
    open: open.map(({ id, cause, ...finding }) => ({
      ...finding,
      id: label(id),
      ...(cause && { cause: { ...cause, id: label(cause.id) } }),
    })),
    dismissals: dismissals.map((dismissal) => ({ ...dismissal, id: label(dismissal.id) })),
    warnings: warnings.map((warning) => `#${number}: ${warning}`),
  };
}

async function readDecided(
  forge: Forge,
  { owner, repo }: RepositoryName,
  numbers: number[],
  signing: SigningOptions,
): Promise<Decided[]> {
  const decided: Decided[] = [];
  for (const number of numbers) {
    decided.push(labelWith(number, await forge.readPosted({ owner, repo, number }, signing)));
  }
  return decided;
}

/** The thumbs-down of the pull requests that a push merged. Without them, a finding only comes back. */
export async function inheritFromMerged(
  forge: Forge,
  repository: RepositoryName,
  findPulls: () => Promise<number[]>,
  signing: SigningOptions,
): Promise<Inherited> {
  try {
    const decided = await readDecided(forge, repository, await findPulls(), signing);
    return {
      dismissals: decided.flatMap(({ dismissals }) => dismissals),
      warnings: decided.flatMap(({ warnings }) => warnings),
    };
  } catch (error) {
    const warning = `The merged pull requests could not be read, so no thumbs-down counted. ${errorMessage(error)}`;
    return { warnings: [warning] };
  }
}

/** The open findings and thumbs-down of a merge group's pull requests. It can't pass without them. */
export async function inheritFromQueued(
  forge: GitHubForge,
  repository: RepositoryName,
  findPulls: () => Promise<number[]>,
  signing: SigningOptions,
): Promise<Inherited> {
  try {
    const numbers = await findPulls();
    if (numbers.length === 0) throw new Error("The group names none.");
    const decided = await readDecided(forge, repository, numbers, signing);
    const { owner, repo } = repository;
    const parts = await Promise.all(
      numbers.map((number) => forge.readWording({ owner, repo, number })),
    );
    return {
      ...parts[0],
      parts,
      earlier: decided.flatMap(({ open }) => open),
      dismissals: decided.flatMap((pull) =>
        pull.dismissals.filter(
          (one) => !decided.some((other) => other !== pull && isOpen(one, other)),
        ),
      ),
      warnings: decided.flatMap(({ warnings }) => warnings),
    };
  } catch (error) {
    const gap = `The merge group's pull requests could not be read, so their open findings are unknown. ${errorMessage(error)}`;
    return { gaps: [gap], warnings: [] };
  }
}

/** A thumbs-down on one pull request doesn't settle what another still has open. */
function isOpen({ path, evidence, severity }: Dismissal, { open }: Decided): boolean {
  return open.some(
    (one) =>
      one.path === path &&
      one.evidence === evidence &&
      compareSeverity(one.severity, severity) <= 0,
  );
}
