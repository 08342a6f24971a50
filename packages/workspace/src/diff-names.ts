import type { FileDiff } from "@revtrace/core";

/** A file's old and new name, as git writes them in a diff. */
export function quoteSides({ path, previousPath, change }: FileDiff): [string, string] {
  return [
    change === "added" ? "/dev/null" : quote(`a/${previousPath ?? path}`),
    change === "deleted" ? "/dev/null" : quote(`b/${path}`),
  ];
}

function quote(name: string): string {
  if (/^[\w./-]+$/.test(name)) return name;
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${Buffer.from(name)
    .toString("latin1")
    .replace(/[^ -~]|["\\]/g, octal)}"`;
}
