import { KnownValues } from "./known-values.ts";
import { findOrigin } from "./origin.ts";
import type { SecretOptions } from "./secret.ts";
import { maskFound, maskWithCopies, mergeOverlaps, runFinders } from "./secrets.ts";

/** As much of a diff's hunk as masking needs. */
export interface MaskableHunk {
  /** The heading after the closing `@@`. */
  section: string;
  lines: { kind: "added" | "deleted" | "context"; text: string }[];
}

type Line = MaskableHunk["lines"][number];

/** Git repeats an earlier line as a hunk's heading, and a key's line alone looks harmless. */
const LINE_OF_A_KEY = /^(?:[A-Za-z\d+/]{40}|[A-Za-z\d+/]{16,}=*$|[A-Za-z\d+/]+=+$)/;
/** Git cuts a heading at 80 bytes. */
const CUT_HEADING = /^.{70,80}$/;

/**
 * Masks credentials, and remembers their values, in memory only, to mask their copies in other
 * texts. For the order of texts not to matter, `learn` them all before masking any.
 */
export class SecretMasker {
  readonly #known = new KnownValues();
  /** These need not be searched again for anything but copies. */
  readonly #plainHunks = new WeakSet<MaskableHunk>();

  /** Whether it knows a value whose copies it would mask. */
  get knowsValues(): boolean {
    return !this.#known.isEmpty;
  }

  /** Returns whether the text holds a credential. */
  learn(text: string, { path }: SecretOptions = {}): boolean {
    const origin = findOrigin(path);
    const evident = runFinders(text, origin);
    this.#known.learn(text, evident, origin);
    return evident.length > 0;
  }

  learnHunk(hunk: MaskableHunk, options: SecretOptions = {}): void {
    const texts = [hunk.section, ...splitSides(hunk).map(joinLines)];
    if (texts.filter((text) => this.learn(text, options)).length === 0) this.#plainHunks.add(hunk);
  }

  /** Masks this value wherever it stands, however ordinary it is, if it has 6 characters or more. */
  addValue(value: string, kind = ""): void {
    this.#known.add(value, { kind, label: "Secret", reach: "always" });
  }

  /** As `maskSecrets`, with the copies of known values too. It learns from the text. */
  mask(text: string, { path }: SecretOptions = {}): string {
    return maskWithCopies(text, findOrigin(path), this.#known);
  }

  /** Masks only the copies of known values, and learns nothing. */
  maskCopies(text: string, { path }: SecretOptions = {}): string {
    if (this.#known.isEmpty) return text;
    return maskFound(text, mergeOverlaps(this.#known.findCopies(text, findOrigin(path))));
  }

  /** Masks a hunk's heading and lines. One with nothing to mask is returned as it came. */
  maskHunk<Hunk extends MaskableHunk>(hunk: Hunk, options: SecretOptions = {}): Hunk {
    if (!this.#plainHunks.has(hunk)) this.learnHunk(hunk, options);
    const isPlain = this.#plainHunks.has(hunk);
    const masks = new Map<Line, string>();
    for (const side of isPlain && !this.knowsValues ? [] : splitSides(hunk)) {
      const text = joinLines(side);
      const masked = isPlain ? this.maskCopies(text, options) : this.mask(text, options);
      if (masked === text) continue;
      const maskedTexts = masked.split("\n");
      for (const [index, line] of side.entries()) {
        if (maskedTexts[index] !== line.text) masks.set(line, maskedTexts[index] ?? "");
      }
    }
    const section = this.#maskHeading(hunk.section, options);
    if (masks.size === 0 && section === hunk.section) return hunk;
    const lines = hunk.lines.map((line) =>
      masks.has(line) ? { ...line, text: masks.get(line) } : line,
    );
    return { ...hunk, section, lines };
  }

  #maskHeading(section: string, options: SecretOptions): string {
    if (LINE_OF_A_KEY.test(section)) return "";
    if (!CUT_HEADING.test(section)) return this.mask(section, options);
    // With its string closed again, a value that was cut short is still found by its name.
    const closed = ['"', "'"].map((quote) =>
      this.mask(section + quote, options).replace(/["']$/, ""),
    );
    const masked = closed.find((text) => text !== section) ?? section;
    const cut = this.#known.findCutCopy(masked);
    return cut < 0 ? masked : `${masked.slice(0, cut)}[REDACTED:secret]`;
  }
}

/** Masks a hunk by itself. One with nothing to mask is returned as it came. */
export function maskHunk<Hunk extends MaskableHunk>(hunk: Hunk, options: SecretOptions = {}): Hunk {
  return new SecretMasker().maskHunk(hunk, options);
}

/** Each side is searched as one text, since a private key spans lines. */
function splitSides({ lines }: MaskableHunk): Line[][] {
  return ["added", "deleted"].map((otherSide) => lines.filter(({ kind }) => kind !== otherSide));
}

function joinLines(lines: readonly Line[]): string {
  return lines.map(({ text }) => text).join("\n");
}
