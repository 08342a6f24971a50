export interface Section {
  heading: RegExpExecArray;
  body: string[];
}

/** Each line that matches `heading`, with the lines up to the next one or to a match of `end`. */
export function splitSections(lines: readonly string[], heading: RegExp, end?: RegExp): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of lines) {
    const match = heading.exec(line);
    if (match) {
      open = { heading: match, body: [] };
      sections.push(open);
    } else if (end?.test(line)) open = undefined;
    else open?.body.push(line);
  }
  return sections;
}
