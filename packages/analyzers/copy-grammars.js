// Kotlin's grammar comes in a package that builds native code when it is installed. To spare users
// that, the published package holds a copy of the one file that it needs, with the licence.
import { cpSync } from "node:fs";

const grammar = import.meta.resolve("#grammars/tree-sitter-kotlin.wasm");
for (const file of ["tree-sitter-kotlin.wasm", "LICENSE"]) {
  cpSync(new URL(file, grammar), `dist/kotlin/${file}`);
}
