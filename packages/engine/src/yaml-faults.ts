// Finds where in a YAML file something is wrong, for the config and the dismissals alike.
import { type Document, isMap, isNode, isScalar, visit } from "yaml";

const QUOTE_IT = "Put a value that starts with * or ! in quotes.";

/** Unquoted, `*.lock` is an alias and `!keep.js` a tag, of which YAML only warns. */
export function findSyntaxFault(
  document: Document,
): { offset: number; message: string } | undefined {
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const message =
      error.code === "MULTIPLE_DOCS"
        ? "A second document starts here. Join the two."
        : `${error.message}.${/TAG|ALIAS/.test(error.code) ? ` ${QUOTE_IT}` : ""}`;
    return { offset: error.pos[0], message };
  }
  const anchors = new Set<string | undefined>();
  let fault: ReturnType<typeof findSyntaxFault>;
  visit(document, {
    Value: (_, node) => void anchors.add(node.anchor),
    Alias(_, { source, range }) {
      if (!anchors.has(source)) fault ??= { offset: range?.[0] ?? 0, message: QUOTE_IT };
    },
  });
  return fault;
}

/** Where the key is in the text, or else its nearest parent that the file has. */
export function findOffset(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : findOffset(document, path.slice(0, -1));
}

/** Such as `lenses[0].name`. */
export function formatKey(path: readonly PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  return steps.join("").slice(1);
}
