import { unescape as decode } from "node:querystring";
import { listSecrets } from "@revtrace/models/internal";
import { SecretMasker } from "@revtrace/secrets";

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/;

/**
 * Each client keeps its own secret out of its errors. This also covers a server that repeats
 * another's, and an error that quotes a file.
 */
export function createSecretHider(
  env: NodeJS.ProcessEnv,
  baseUrl: string | undefined,
): (text: string) => string {
  const masker = new SecretMasker();
  const values = Object.entries({ ...env, baseUrl }).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) ? value.trim() : findPasswords(value),
  );
  for (const value of [...values, ...listSecrets(env, baseUrl)]) masker.addValue(value, "secret");
  return (text) => masker.mask(text);
}

/** As a URL has them, and as its server gets them. */
function findPasswords(text: string): string[] {
  const { password = "", searchParams } = URL.parse(text) ?? {};
  return [password, decode(password), ...(searchParams?.getAll("password") ?? [])];
}
