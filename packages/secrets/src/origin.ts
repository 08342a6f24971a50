/** What a file's path says about its text. */
export interface Origin {
  /** A bare word is a literal in `config`, and a variable in `code`. */
  syntax: "code" | "config" | "unknown";
  /** Tests, documentation and examples, where credentials are usually made up. */
  illustrative: boolean;
  keyFile: boolean;
  /** Backticks quote a string here. In a shell, Ruby or PHP they run a command. */
  backtickStrings: boolean;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|groovy|gradle|rb|php|cs|swift|dart|[ch](?:pp|c)?|exs?|lua|pl|vue|svelte|tf)$/;
const CONFIG =
  /(?:\.(?:env|ya?ml|ini|cfg|cnf|conf|properties|toml|sh|bash|zsh|envrc|npmrc|pypirc)|\/credentials)$|\/(?:\.env|dockerfile)\b/;
const ILLUSTRATIVE_FOLDER =
  /[/_-](?:tests?|testdata|specs?|e2e|fixtures?|mocks?|snapshots?|docs?|examples?|samples?|benchmarks?|locales?|i18n)_*\//;
const ILLUSTRATIVE_FILE =
  /[/._-](?:tests?|spec|conftest|stories|example|sample|template)(?:\.\w{1,8})?$|\/test_[\w-]{1,100}\.py$|\.(?:mdx?|rst|adoc)$/;
const KEY_FILE = /(?:\.(?:key|pem|p8)|\/id_(?:rsa|dsa|ecdsa|ed25519))$/;

/** A file's hunks are scanned one after another. */
let latest: { path: string; origin: Origin } | undefined;

export function originOf(path = ""): Origin {
  if (latest?.path !== path) latest = { path, origin: readOrigin(path) };
  return latest.origin;
}

function readOrigin(path: string): Origin {
  const rooted = `/${path.toLowerCase().replaceAll("\\", "/")}`;
  return {
    syntax: CODE.test(rooted) ? "code" : CONFIG.test(rooted) ? "config" : "unknown",
    illustrative: ILLUSTRATIVE_FOLDER.test(rooted) || ILLUSTRATIVE_FILE.test(rooted),
    keyFile: KEY_FILE.test(rooted),
    backtickStrings: /\.(?:[cm]?[jt]sx?|go|mdx?)$/.test(rooted),
  };
}
