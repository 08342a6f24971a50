import { posix } from "node:path";

export interface Language {
  name: string;
  extensions: readonly string[];
  /** Languages of one family can import each other. */
  family: string;
  /**
   * Files in the analyzers' `queries/`. With them, the language is parsed for related code, by the
   * grammar `tree-sitter-<name>.wasm`. Where two patterns capture one name, the earlier decides.
   */
  queries?: readonly string[];
  /** The grammar finds errors in sound code, as around macros, so it can't judge a fix. */
  misparses?: boolean;
  /**
   * Finds imports without a parser, as in a bare diff. Each match has a `source`, with its quotes if
   * it is a path, and may have a `list` of the names that it takes from there.
   */
  imports: readonly RegExp[];
  /** The names, less their extension, of the files that are imported by their folder's name. */
  folderFiles?: readonly string[];
  /** What a path may start with that an import leaves out. */
  sourceRoot?: RegExp;
  /** The files of a folder see each other's names, and an import may name the folder. */
  folderIsPackage?: boolean;
  /** A file is named after its type, in any case or spelling, so to use the type is to import it. */
  fileIsType?: boolean;
  /** A name may come from any file, with no import that leads there. */
  globalNames?: boolean;
  /** A bare name may be a member of the class that it stands in, or of a class that one extends. */
  implicitThis?: boolean;
}

const QUOTED =
  /\b(?:from|import|use|(?:require|include)(?:_relative|_once)?)\b ?\(?(?:__DIR__ ?\. ?)?(?<source>["'][^"'\n]{1,200}["'])/g;

/** A statement at the start of a line. To look back from the keyword lets the search skip ahead. */
function statement(keyword: string, rest: RegExp, modifier = ""): RegExp {
  const start = String.raw`^[ \t]{0,40}(?:${modifier})?`;
  return new RegExp(`(?:${keyword}) (?<=${start}(?:${keyword}) )${rest.source}`, "gm");
}

function define(name: string, extensions: string, more: Partial<Language> = {}): Language {
  return { name, extensions: extensions.split(" "), family: name, imports: [QUOTED], ...more };
}

/** For a file in no language of the table, such as a page or a template. */
export const OTHER_LANGUAGE = define("", "");

const JAVASCRIPT = { family: "javascript", folderFiles: ["index"] };
const TYPESCRIPT = { ...JAVASCRIPT, queries: ["typescript", "ecmascript"] };
const PYTHON = {
  family: "python",
  folderFiles: ["__init__"],
  imports: [
    statement("from", /(?<source>[\w.]+) import (?<list>\([^()]{0,2000}|[\w, *]+)/),
    statement("import", /(?<list>[\w., ]+)/),
  ],
};
const CLASSES = { folderIsPackage: true, fileIsType: true, implicitThis: true };
const JVM = {
  ...CLASSES,
  family: "java",
  sourceRoot: /^(?:.*\/)?src\/\w+\/(?:java|kotlin|scala|groovy)\//,
  // Up to the class, or else the whole package.
  imports: [statement("import", /(?:static )?(?<source>(?:[a-z_]\w*\.)+(?:[A-Z]\w*)?)/)],
};
const C = {
  family: "c",
  globalNames: true,
  implicitThis: true,
  imports: [statement("include|import", /(?<source>["<][^">\n]{1,200}[">])/, "# {0,20}")],
};

/** The JavaScript grammar reads JSX too. TypeScript needs two, as `<T>x` is a cast in one. */
export const LANGUAGES: readonly Language[] = [
  define("javascript", ".js .jsx .mjs .cjs", {
    ...JAVASCRIPT,
    queries: ["javascript", "ecmascript"],
  }),
  define("typescript", ".ts .mts .cts", TYPESCRIPT),
  define("tsx", ".tsx", TYPESCRIPT),
  define("components", ".vue .svelte .astro", JAVASCRIPT),
  define("python", ".py .pyw", { ...PYTHON, queries: ["python"] }),
  define("python-stubs", ".pyi", PYTHON),
  define("go", ".go", {
    queries: ["go"],
    folderIsPackage: true,
    imports: [/^(?:\t|import )(?:[\w.]+ )?(?<source>"[\w./-]{1,200}")$/gm],
  }),
  define("rust", ".rs", {
    queries: ["rust"],
    folderFiles: ["mod", "lib"],
    imports: [
      statement("use", /(?:(?<source>[\w:]+)::)?(?<list>\{[^;]{0,2000}|[\w*]+)/, "pub\\S{0,20} "),
      statement("mod", /(?<source>\w+)/, "pub\\S{0,20} "),
    ],
  }),
  define("java", ".java", { ...JVM, queries: ["java"] }),
  define("kotlin", ".kt .kts", { ...JVM, queries: ["kotlin"], misparses: true }),
  define("scala", ".scala", JVM),
  define("groovy", ".groovy", JVM),
  define("cpp", ".c .h .cpp .hpp .cxx .hxx .cc .hh", { ...C, queries: ["cpp"], misparses: true }),
  define("objective-c", ".m .mm", C),
  define("c-sharp", ".cs", {
    ...CLASSES,
    queries: ["c-sharp"],
    misparses: true,
    globalNames: true,
    imports: [statement("using", /(?:static |\w+ = )?(?<source>[\w.]+);/, "global ")],
  }),
  define("php", ".php", {
    queries: ["php"],
    sourceRoot: /^(?:.*\/)?(?:src|lib)\//,
    folderIsPackage: true,
    fileIsType: true,
    globalNames: true,
    imports: [QUOTED, statement("use", /(?<source>[\w\\]+)/)],
  }),
  define("ruby", ".rb .rake", {
    queries: ["ruby"],
    fileIsType: true,
    globalNames: true,
    implicitThis: true,
  }),
  define("css", ".css .scss .sass .less", { folderFiles: ["index", "_index"] }),
  define("dart", ".dart"),
  define("elixir", ".ex .exs"),
  define("haskell", ".hs", { imports: [statement("import", /(?:qualified )?(?<source>[\w.]+)/)] }),
  define("lua", ".lua"),
  define("perl", ".pl .pm", { imports: [QUOTED, statement("use", /(?<source>[\w:]+)/)] }),
  define("swift", ".swift"),
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

/** Undefined for a file that is not source code in a language of the table. */
export function findLanguage(path: string): Language | undefined {
  return BY_EXTENSION.get(posix.extname(path).toLowerCase());
}
