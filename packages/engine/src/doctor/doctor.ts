import { Config } from "../config/schema.ts";
import type { Setup } from "../setup.ts";
import { type Diagnosis, type DoctorOptions, runCheck } from "./diagnosis.ts";
import { checkForges } from "./forges.ts";
import { createSecretHider } from "./hide-secrets.ts";
import { checkModels } from "./models.ts";
import { checkGit, inspectRepository } from "./repository.ts";
import { checkDatabase, checkStateFolder } from "./stores.ts";

/** Each check opens its part as a review does. They run side by side, so a dead server delays no other. */
export async function doctor(given: Setup, options: DoctorOptions = {}): Promise<Diagnosis> {
  const hide = createSecretHider(given.env, options.baseUrl ?? undefined);
  const { repository, config = Config.parse({}), checks } = await inspectRepository(given, options);
  // A repository that can't be opened has failed its own line, and must not fail the others.
  const setup = { ...given, repo: repository };
  const all = await Promise.all([
    runCheck(setup, "git", () => checkGit(setup)),
    checks,
    runCheck(setup, "state", () => checkStateFolder(setup, repository)),
    runCheck(setup, "database", () => checkDatabase(setup, repository)),
    checkForges(setup, repository, options),
    checkModels(setup, config, options),
  ]);
  options.signal?.throwIfAborted();
  const shown = all.flat().map((check) => ({ ...check, message: hide(check.message) }));
  return { passed: shown.every(({ status }) => status !== "failed"), checks: shown };
}
