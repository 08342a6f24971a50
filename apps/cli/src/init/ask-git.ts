import { gitIn } from "@revtrace/workspace/unpublished/git";
import { hostedNameOf } from "../cache/scope.ts";

/** Git's answer, or "" when it has none. */
export async function askGit(folder: string, ...args: string[]): Promise<string> {
  return (await gitIn(folder).run(args, { allowExits: [1, 128] })).toString().trim();
}

export async function originOf(
  folder: string,
): Promise<{ host: string; name: string } | undefined> {
  const hosted = hostedNameOf(await askGit(folder, "config", "--get", "remote.origin.url"));
  const [host, ...path] = hosted?.split("/") ?? [];
  return host ? { host, name: path.join("/") } : undefined;
}
