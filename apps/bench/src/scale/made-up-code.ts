import { hash } from "node:crypto";

export interface SourceFile {
  path: string;
  text: string;
}

const NOUNS =
  "order user invoice cart price session token report queue ledger route event batch quota policy stock refund tenant coupon parcel account message schema ticket region vendor".split(
    " ",
  );
const VERBS =
  "load save merge check render parse sync build find apply count resolve close split rank send".split(
    " ",
  );
const MEMBERS = "get set add has find push next close size name id items value".split(" ");
const FILES_IN_A_FOLDER = 25;
const IMPORTS = 3;
/** One import in three is of the few modules that a whole project leans on. */
const SHARED_MODULES = 60;

type Pick = <T>(items: readonly T[]) => T;

interface Words {
  noun: string;
  other: string;
  member: string;
  /** A function of another file, or of this one. */
  callee: string;
  number: number;
}

interface Dialect {
  extension: string;
  header(own: Module, imports: Module[]): string[];
  formatCallee(module: Module, own: Module): string;
  opening(name: string, words: Words): string[];
  statements(words: Words): string[][];
  closing: string[];
}

interface Module {
  folder: string;
  name: string;
  /** The first function, which other files call. */
  entry: string;
}

const TYPESCRIPT: Dialect = {
  extension: "ts",
  header: (_, imports) =>
    imports.map((it) => `import { ${it.entry} } from "../../${it.folder}/${it.name}";`),
  formatCallee: ({ entry }) => entry,
  opening: (name, { noun, other }) => [
    `/** Brings the ${noun} in line with its ${other}. */`,
    `export async function ${name}(input: ${titled(noun)}, options: Options = {}) {`,
    "  let result = options.initial ?? input;",
  ],
  statements: ({ noun, other, member, callee, number }) => [
    [`  const ${noun}${number} = await ${callee}(input.${other}, { retries: ${number} });`],
    [
      `  if (!input.${noun}?.${member}(result) || options.limit > ${number}) {`,
      `    throw new Error(\`No ${other} for \${input.${member}}\`);`,
      "  }",
    ],
    [
      `  for (const ${other} of input.${noun}s.filter((it) => it.${member} !== null)) {`,
      `    result = ${callee}(${other}, result);`,
      "  }",
    ],
    [`  options.logger.debug("${noun} has ${other}", { total: result.${member} + ${number} });`],
  ],
  closing: ["  return result;", "}", ""],
};

const PYTHON: Dialect = {
  extension: "py",
  header: (_, imports) =>
    imports.map((it) => `from ${it.folder.replace("/", ".")}.${it.name} import ${it.entry}`),
  formatCallee: ({ entry }) => entry,
  opening: (name, { noun, other }) => [
    `def ${name}(request, ${other}_limit: int = 10, **options):`,
    `    """Brings the ${noun} in line with its ${other}."""`,
    "    result = options.get('initial', request)",
  ],
  statements: ({ noun, other, member, callee, number }) => [
    [`    ${noun}_${number} = ${callee}(request.${other}, retries=${number})`],
    [
      `    if not request.${noun}.${member}(result) or len(options) > ${number}:`,
      `        raise ValueError(f"No ${other} for {request.${member}}")`,
    ],
    [
      `    for ${other} in [it for it in request.${noun}s if it.${member}]:`,
      `        result = ${callee}(${other}, result)`,
    ],
    [`    logger.debug("${noun} has ${other}: %s", result.${member} + ${number})`],
  ],
  closing: ["    return result", "", ""],
};

const GO: Dialect = {
  extension: "go",
  header: (own, imports) => [
    `package ${getPackageName(own)}`,
    "import (",
    ...new Set(imports.map((it) => `\t"example.com/shop/${it.folder}"`)),
    ")",
  ],
  formatCallee: (it, own) =>
    (it.folder === own.folder ? "" : `${getPackageName(it)}.`) + titled(it.entry),
  opening: (name, { noun, other }) => [
    `// ${titled(name)} brings the ${noun} in line with its ${other}.`,
    `func ${titled(name)}(ctx context.Context, input *${titled(noun)}) (*Result, error) {`,
    "\tresult := &Result{}",
  ],
  statements: ({ noun, other, member, callee, number }) => [
    [
      `\t${noun}${number}, err := ${callee}(ctx, input.${titled(other)})`,
      "\tif err != nil {",
      `\t\treturn nil, fmt.Errorf("no ${other}: %w", err)`,
      "\t}",
    ],
    [
      `\tfor _, ${other} := range input.${titled(noun)}s {`,
      `\t\tresult.${titled(member)}(${other}, ${number})`,
      "\t}",
    ],
    [`\tlog.Printf("${noun} has ${other}: %d", result.${titled(member)}()+${number})`],
  ],
  closing: ["\treturn result, nil", "}", ""],
};

const DIALECTS = [TYPESCRIPT, PYTHON, GO];

/**
 * File `index` of a project with `count` files, with about that many lines. The folders take turns
 * at TypeScript, Python and Go. Files import near and far ones, and share words.
 */
export function makeUpFile(index: number, count: number, lines: number): SourceFile {
  const pick = createPicker(`file ${index}`);
  const own = createModule(index);
  const dialect = DIALECTS[pickDialect(index)] ?? TYPESCRIPT;
  const imports = pickImports(index, count).map(createModule);
  const callees = [own, ...imports].map((module) => dialect.formatCallee(module, own));
  const words = (): Words => ({
    noun: pick(NOUNS),
    other: pick(NOUNS),
    member: pick(MEMBERS),
    callee: pick(callees),
    number: pick([1, 2, 3, 5, 8, 16, 30, 100, 250]),
  });
  const text = [...dialect.header(own, imports), ""];
  for (let name = own.entry; text.length < lines; name = `${makeName(pick)}${text.length}`) {
    text.push(...dialect.opening(name, words()));
    for (let left = pick([1, 2, 3, 5, 9]); left > 0 && text.length < lines; left--) {
      text.push(...pick(dialect.statements(words())));
    }
    text.push(...dialect.closing);
  }
  return { path: `${own.folder}/${own.name}.${dialect.extension}`, text: text.join("\n") };
}

function pickImports(index: number, count: number): number[] {
  const random = createRandom(`imports ${index}`);
  const near = (): number => index + Math.floor((random() - 0.5) * 4 * FILES_IN_A_FOLDER);
  const draws = [
    near,
    () => Math.floor(random() * count),
    () => Math.floor(random() * SHARED_MODULES),
  ];
  const drawn = Array.from({ length: 6 * IMPORTS }, (_, at) => draws[at % draws.length]?.() ?? 0);
  return [...new Set(drawn)]
    .filter((it) => it >= 0 && it < count && it !== index && pickDialect(it) === pickDialect(index))
    .slice(0, IMPORTS);
}

function pickDialect(index: number): number {
  return Math.floor(index / FILES_IN_A_FOLDER) % DIALECTS.length;
}

function createModule(index: number): Module {
  const pick = createPicker(`module ${index}`);
  const folder = Math.floor(index / FILES_IN_A_FOLDER);
  return {
    folder: `area${Math.floor(folder / 40)}/${NOUNS[folder % NOUNS.length]}${folder}`,
    name: `${pick(NOUNS)}_${pick(VERBS)}${index % FILES_IN_A_FOLDER}`,
    entry: makeName(pick) + titled(pick(NOUNS)),
  };
}

function getPackageName({ folder }: Module): string {
  return folder.slice(folder.indexOf("/") + 1);
}

function makeName(pick: Pick): string {
  return pick(VERBS) + titled(pick(NOUNS)) + titled(pick(NOUNS));
}

function titled(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function createPicker(seed: string): Pick {
  const random = createRandom(seed);
  return <T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T;
}

/** From 0 up to 1, by Park and Miller's generator. */
export function createRandom(seed: string): () => number {
  const modulus = 2 ** 31 - 1;
  let state = (hash("sha1", seed, "buffer").readUInt32BE() % (modulus - 1)) + 1;
  return () => {
    state = (state * 48_271) % modulus;
    return (state - 1) / modulus;
  };
}
