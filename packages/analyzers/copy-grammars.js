// Kotlin's grammar comes in a package that builds native code when it is installed. To spare users
// that, the published package holds a copy of the one file that it needs, with the licence.
import { cpSync } from "node:fs";

const grammar = import.meta.resolve("#grammars/tree-sitter-kotlin.wasm");
cpSync(new URL(grammar), "dist/kotlin/tree-sitter-kotlin.wasm");
// pnpm leaves our own licence out of a package in which any file is named like one.
cpSync(new URL("LICENSE", grammar), "dist/kotlin/NOTICE.txt");
