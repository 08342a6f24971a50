import { stripVTControlCharacters } from "node:util";
import { errorMessage } from "@revtrace/core/internal";
import type { XmlElement } from "@rgrove/parse-xml";

/** Test runners copy a program's output into their reports, though XML forbids these. */
const CONTROL_CHARACTERS =
  /(?![\t\n\r])\p{Cc}|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[0-8bcef]|1[\da-f]);/giu;

/**
 * The document whose root has one of these names, less what a tool printed around it. The parser
 * loads no DTD, and refuses any entity but XML's own.
 */
export async function parseXmlIn(text: string, names: readonly string[]): Promise<XmlElement> {
  const opening = new RegExp(`<(${names.join("|")})(?:\\s[^<>]*)?/?>`).exec(text);
  if (!opening) throw new Error(`It has no <${names[0]}> element.`);
  const closing = `</${opening[1]}>`;
  const isEmpty = opening[0].endsWith("/>") && text.lastIndexOf(`<${opening[1]}`) === opening.index;
  const end = isEmpty
    ? opening.index + opening[0].length
    : text.lastIndexOf(closing) + closing.length;
  // A second document that is cut off must not pass for a tool's chatter.
  if (
    end <= opening.index ||
    !(isEmpty || text.includes(closing)) ||
    text.includes(`<${opening[1]}`, end)
  )
    throw new Error("It is cut off.");
  const xml = stripVTControlCharacters(text.slice(opening.index, end)).replace(
    CONTROL_CHARACTERS,
    "",
  );
  const { parseXml } = await import("@rgrove/parse-xml");
  try {
    return parseXml(xml).root as XmlElement;
  } catch (error) {
    // The later lines quote the text, perhaps half a secret.
    throw new Error(errorMessage(error).split("\n", 1)[0]);
  }
}

export function listChildren(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement =>
      child.type === "element" && names.includes((child as XmlElement).name),
  );
}

export function parseLine(text: string | undefined): number | undefined {
  return /^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : undefined;
}
