import type { Workspace } from "@revtrace/core";
import { type Container, decodeSource, isNotebook, type NotebookString, scanLine } from "./scan.ts";

/** The workspace as a model reads it. */
export function withoutOutputs(workspace: Workspace): Workspace {
  const readFile: Workspace["readFile"] = async (path, revision) => {
    const text = await workspace.readFile(path, revision);
    return text && keepOnlySource(path, text);
  };
  // A spread would lose the methods of a class or a proxy.
  return Object.create(workspace, { readFile: { value: readFile } });
}

/** A notebook with only its cells' source, each line at its number in the file. Other text is kept. */
function keepOnlySource(path: string, text: string): string {
  return rewriteLines(path, text, (line, strings) =>
    strings
      .filter(({ role }) => role === "source")
      .flatMap(({ start, end }) => decodeSource(line.slice(start, end)))
      .join(" ⏎ "),
  );
}

/** A notebook's JSON with its outputs masked, for a model that edits it. Other text is kept. */
export function maskOutputs(path: string, text: string): string {
  return rewriteLines(path, text, (line, strings) => {
    const outputs = strings.filter(({ role }) => role === "output");
    const kept = [...outputs, { start: line.length }].map(({ start }, at) =>
      line.slice(outputs[at - 1]?.end ?? 0, start),
    );
    return kept.join('"[REDACTED:output]"');
  });
}

function rewriteLines(
  path: string,
  text: string,
  rewrite: (line: string, strings: NotebookString[]) => string,
): string {
  if (!isNotebook(path)) return text;
  const open: Container[] = [];
  return text
    .split("\n")
    .map((line) => {
      const strings = scanLine(line, open);
      return strings ? rewrite(line, strings) : line;
    })
    .join("\n");
}
