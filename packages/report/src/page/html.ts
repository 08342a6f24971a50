/** Markup that is ready for the page. Any plain string is text, and is escaped on its way in. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | Content[];

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(toMarkup).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The template's own line breaks and indentation are dropped; they would double a large page. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(
    strings.map((text, index) => text.replace(/\n */g, "") + toMarkup(values[index])).join(""),
  );
}
