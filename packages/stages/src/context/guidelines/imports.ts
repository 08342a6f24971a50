import { posix } from "node:path";
import { splitIntoItems } from "./items.ts";

const IMPORT = /(?<=^|[\s(*])@((?:\\ |[^\s\\])+)/g;
const CODE_OR_COMMENT = /`+[^`]*`+|<!--.*?(?:-->|$)/gs;
/** Rules are prose. That leaves out manifests, keys and `.env` files, and mentions such as @ana. */
const PROSE = /\.(?:md|mdc|mdx|markdown|rst|adoc|txt)$|^(?:README|CONTRIBUTING|STYLE|CONVENTIONS)$/;
const MAY_HOLD_SECRETS = /^\.env|(?:secret|credential|passw|token|key).*\.txt$/i;

/** The files of the repository that a guideline imports with `@path`, outside code. */
export function listImports(from: string, markdown: string): string[] {
  if (!markdown.includes("@")) return [];
  const prose = splitIntoItems(markdown).flatMap(({ headings, leadIn, text, language }) => [
    ...headings,
    leadIn,
    language === undefined ? text : "",
  ]);
  const paths = [...new Set(prose)]
    .flatMap((text) => [...text.replace(CODE_OR_COMMENT, " ").matchAll(IMPORT)])
    .map(([, written = ""]) => written.replaceAll("\\ ", " ").replace(/#.*|[.,;:!?)*]{1,9}$/, ""))
    .filter((written) => !/^[~/]/.test(written))
    .map((written) => posix.join(posix.dirname(from), written))
    .filter((path) => !path.startsWith("../") && isProse(posix.basename(path)));
  return [...new Set(paths)];
}

function isProse(name: string): boolean {
  return PROSE.test(name) && !MAY_HOLD_SECRETS.test(name);
}
