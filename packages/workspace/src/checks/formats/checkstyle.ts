import type { Severity } from "@revtrace/core";
import { IncompleteCheckError, type Remark, type Verdict } from "../check.ts";
import { listChildren, parseLine, parseXmlIn } from "./xml.ts";

const SEVERITIES = new Map<string | undefined, Severity>([
  ["error", "high"],
  ["info", "low"],
]);

export async function readCheckstyle(text: string): Promise<Verdict> {
  const root = await parseXmlIn(text, ["checkstyle"]);
  const files = listChildren(root, "file");
  // Checkstyle writes one for a file that it could not parse.
  const [exception] = [root, ...files].flatMap((parent) => listChildren(parent, "exception"));
  if (exception) {
    throw new IncompleteCheckError(
      `It could not check every file. Run it by hand and mend what stops it. It reported: ${exception.text.trim().split("\n", 1)[0]}`,
    );
  }
  const remarks = [root, ...files].flatMap((file) =>
    listChildren(file, "error")
      .filter(({ attributes }) => attributes.severity !== "ignore")
      .map(
        ({ attributes: { line, severity, message, source }, text }): Remark => ({
          path: file.attributes.name,
          line: parseLine(line),
          // Checkstyle names a rule by its Java class.
          rule: source?.replace(/^com\.puppycrawl\..*\./, "") || undefined,
          message: message ?? text,
          severity: SEVERITIES.get(severity?.toLowerCase()) ?? "medium",
          category: "correctness",
        }),
      ),
  );
  return { remarks };
}
