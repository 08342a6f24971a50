const LITERAL_UNION = /"[^"\n]*"(?: \| "[^"\n]*")+/g;
const INDENT = "    ";

/** TypeScript prints an inferred type's members in the order that it met them, which varies. */
export function sortListing(listing: string): string {
  const lines = listing
    .replace(LITERAL_UNION, (union) => union.split(" | ").sort().join(" | "))
    .split("\n");
  return sortNestedMembers(lines, INDENT).join("\n");
}

/** Sorts the members in each stretch of lines that has this indent, or a deeper one. */
function sortNestedMembers(lines: readonly string[], indent: string): string[] {
  const sorted: string[] = [];
  let members: string[][] = [];
  const endBlock = (): void => {
    const texts = members.map((member) => sortNestedMembers(member, indent + INDENT).join("\n"));
    sorted.push(...texts.sort());
    members = [];
  };
  for (const line of lines) {
    const member = members.at(-1);
    if (!line.startsWith(indent)) {
      endBlock();
      sorted.push(line);
    } else if (member && /^[ })\]]/.test(line.slice(indent.length))) member.push(line);
    else members.push([line]);
  }
  endBlock();
  return sorted;
}
