import { isCI } from "ci-info";

/** Some workflows set `CI=false` to calm a build tool, which ci-info takes at its word. */
export function inCi(env: NodeJS.ProcessEnv): boolean {
  return isCI || Boolean(env.CI);
}
