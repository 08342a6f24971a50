/** The words of a text in lowercase, with names in camel case and snake case taken apart. */
export function splitWords(text: string): string[] {
  return (text.match(/[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])\d*/g) ?? []).map((word) => word.toLowerCase());
}
