import { extname } from "node:path";

export interface Language {
  /** Its grammar is `tree-sitter-<name>.wasm`. */
  name: string;
  extensions: readonly string[];
  /** Files of `queries/`. Where two patterns capture one name, the earlier decides. */
  queries: readonly string[];
  /** Languages of one family can import each other. */
  family: string;
  /** The files of a folder see each other's names, and an import may name the folder. */
  folderIsPackage?: boolean;
  /** A bare name may be a member of the class that it stands in, or of a class that one extends. */
  implicitThis?: boolean;
}

const TYPESCRIPT = { queries: ["typescript", "ecmascript"], family: "ecmascript" };

/** The JavaScript grammar reads JSX too. TypeScript needs two, as `<T>x` is a cast in one. */
export const LANGUAGES: readonly Language[] = [
  {
    name: "javascript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    queries: ["javascript", "ecmascript"],
    family: "ecmascript",
  },
  { name: "typescript", extensions: [".ts", ".mts", ".cts"], ...TYPESCRIPT },
  { name: "tsx", extensions: [".tsx"], ...TYPESCRIPT },
  { name: "python", extensions: [".py", ".pyw"], queries: ["python"], family: "python" },
  { name: "go", extensions: [".go"], queries: ["go"], family: "go", folderIsPackage: true },
  { name: "rust", extensions: [".rs"], queries: ["rust"], family: "rust" },
  {
    name: "java",
    extensions: [".java"],
    queries: ["java"],
    family: "java",
    folderIsPackage: true,
    implicitThis: true,
  },
];

export function findLanguage(path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}
