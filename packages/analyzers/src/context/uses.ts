export interface Use {
  name: string;
  line: number;
  member: boolean;
  /** The `a` of `a.b`, when it is a plain name. */
  qualifier: string | undefined;
  /** The word just before a member: the `b` of `a.b().c`. */
  receiver: string | undefined;
  called: boolean;
  inImport: boolean;
}

export const Role = { bare: 0, member: 1, imported: 2 } as const;

const FIELDS = ["from", "to", "line", "role", "qualifierFrom", "qualifierTo"] as const;
/** A use by its offsets in the text. With no qualifier, those of the qualifier are equal. */
export type PlacedUse = Record<(typeof FIELDS)[number], number>;

const RECEIVER_REACH = 80;

/** One column after another. */
export function packUses(uses: readonly PlacedUse[]): Int32Array {
  const packed = new Int32Array(uses.length * FIELDS.length);
  for (const [at, field] of FIELDS.entries()) {
    packed.set(
      uses.map((use) => use[field]),
      at * uses.length,
    );
  }
  return packed;
}

/**
 * The uses in a file, in order. Few are ever asked for, and as objects they would take many times
 * the file's size, so they are kept as columns of numbers.
 */
export class Uses {
  readonly #text: string;
  readonly #columns: Record<keyof PlacedUse, Int32Array>;
  #names: Set<string> | undefined;

  constructor(text: string, packed: Int32Array) {
    const count = packed.length / FIELDS.length;
    const makeColumn = (field: keyof PlacedUse): Int32Array => {
      const start = FIELDS.indexOf(field) * count;
      return packed.subarray(start, start + count);
    };
    this.#text = text;
    this.#columns = {
      from: makeColumn("from"),
      to: makeColumn("to"),
      line: makeColumn("line"),
      role: makeColumn("role"),
      qualifierFrom: makeColumn("qualifierFrom"),
      qualifierTo: makeColumn("qualifierTo"),
    };
  }

  *onLines(lines: ReadonlyMap<number, unknown>): Generator<Use> {
    const { line } = this.#columns;
    for (let row = 0; row < line.length; row++) if (lines.has(line[row] ?? 0)) yield this.#at(row);
  }

  named(name: string): Use[] {
    const { from, to } = this.#columns;
    const found: Use[] = [];
    for (let row = 0; row < from.length; row++) {
      const start = from[row] ?? 0;
      if (to[row] === start + name.length && this.#text.startsWith(name, start))
        found.push(this.#at(row));
    }
    return found;
  }

  has(name: string): boolean {
    const { from, to } = this.#columns;
    this.#names ??= new Set(Array.from(from, (start, row) => this.#text.slice(start, to[row])));
    return this.#names.has(name);
  }

  #at(row: number): Use {
    const { from, to, line, role, qualifierFrom, qualifierTo } = this.#columns;
    const text = this.#text;
    const member = role[row] === Role.member;
    const qualifier = text.slice(qualifierFrom[row], qualifierTo[row]) || undefined;
    return {
      name: text.slice(from[row], to[row]),
      line: line[row] ?? 0,
      member,
      qualifier,
      receiver: member ? (qualifier ?? wordBefore(from[row] ?? 0, text)) : undefined,
      called: text[to[row] ?? 0] === "(",
      inImport: role[row] === Role.imported,
    };
  }
}

function wordBefore(index: number, text: string): string | undefined {
  const before = text.slice(Math.max(index - RECEIVER_REACH, 0), index);
  return /\b(\w+)(?:\(\))?[\s?!&]*(?:\.|->|::)\s*$/.exec(before)?.[1];
}
