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
  /** The files of a folder see each other's names, and an import may name the folder. */
  folderIsPackage?: boolean;
  /** A bare name may be a member of the class that it stands in, or of a class that one extends. */
  implicitThis?: boolean;
}

function define(name: string, extensions: string, more: Partial<Language> = {}): Language {
  return { name, extensions: extensions.split(" "), family: name, ...more };
}

const TYPESCRIPT = { family: "javascript", queries: ["typescript", "ecmascript"] };

/** The JavaScript grammar reads JSX too. TypeScript needs two, as `<T>x` is a cast in one. */
export const LANGUAGES: readonly Language[] = [
  define("javascript", ".js .jsx .mjs .cjs", { queries: ["javascript", "ecmascript"] }),
  define("typescript", ".ts .mts .cts", TYPESCRIPT),
  define("tsx", ".tsx", TYPESCRIPT),
  define("components", ".vue .svelte .astro", { family: "javascript" }),
  define("python", ".py .pyw", { queries: ["python"] }),
  define("python-stubs", ".pyi", { family: "python" }),
  define("go", ".go", { queries: ["go"], folderIsPackage: true }),
  define("rust", ".rs", { queries: ["rust"] }),
  define("java", ".java", { queries: ["java"], folderIsPackage: true, implicitThis: true }),
  define("kotlin", ".kt .kts", { family: "java" }),
  define("scala", ".scala", { family: "java" }),
  define("groovy", ".groovy", { family: "java" }),
  define("c", ".c .h .cpp .hpp .cxx .hxx .cc .m .mm"),
  define("csharp", ".cs"),
  define("css", ".css .scss .sass .less"),
  define("dart", ".dart"),
  define("elixir", ".ex .exs"),
  define("haskell", ".hs"),
  define("lua", ".lua"),
  define("perl", ".pl .pm"),
  define("php", ".php"),
  define("ruby", ".rb"),
  define("swift", ".swift"),
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

/** Undefined for a file that is not source code in a language of the table. */
export function findLanguage(path: string): Language | undefined {
  return BY_EXTENSION.get(posix.extname(path).toLowerCase());
}
