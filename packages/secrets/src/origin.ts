/** What a file's path says about its text. */
export interface Origin {
  /** A bare word is a variable in `code`, and a literal in `config` and `shell`, which also runs it. */
  syntax: "code" | "config" | "shell" | "unknown";
  /** A list of settings that exists to hold credentials, such as `.env` or `.netrc`. */
  envFile: boolean;
  /** Java's `.properties`, which hold messages and class names as often as settings. */
  properties: boolean;
  /** Translations, where `password` is followed by the word for it. */
  translated: boolean;
  yaml: boolean;
  hasPath: boolean;
  /** Tests, documentation and examples, where credentials are usually made up. */
  illustrative: boolean;
  keyFile: boolean;
  /** Named for the credentials that it holds, such as `secrets.yml` or `db_password.txt`. */
  secretsFile: boolean;
  /** CSV or TSV. */
  table: boolean;
  /** Backticks quote a string here. In a shell, Ruby or PHP they run a command. */
  backtickStrings: boolean;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|groovy|gradle|rb|php|cs|swift|dart|[ch](?:pp|c)?|exs?|lua|pl|vue|svelte|tf|tfvars|hcl|mm?|cxx|hh|fs|vb|r|jl|zig|nim|hs|ml|clj|erl|sol|pm|astro)$/;
const SHELL =
  /\.(?:sh|bash|zsh|ksh|fish|mk)$|\/(?:\.envrc|\.(?:bash|zsh)rc|\.profile|makefile|dockerfile)\b|\.dockerfile$/;
const CONFIG = /\.(?:ya?ml|ini|cfg|cnf|conf|toml|service)$/;
const ENV_FILE =
  /\.(?:env|envrc|flaskenv|properties|npmrc|pypirc|pgpass|s3cfg|boto|my\.cnf|dev\.vars|secrets?)$|[/.]env(?:rc)?[._-][^/]*$|\/(?:\.?env|[._]?netrc|credentials|\.git-credentials|\.htpasswd|pgpass\.conf|\.aws\/config)$/;
/** `env.yaml` and `.env.md` are written in another syntax. */
const OTHER_FORMAT = /\.(?:ya?ml|json[c5]?|toml|xml|html?|mdx?|rst|ps1|bat)$|\/env[._-][^/]*sh$/;
const TRANSLATED =
  /\/(?:locales?|i18n|l10n|lang|translations?)\/|\/(?:messages|strings|labels)[\w-]*\.(?:properties|xml|json)$|\.(?:po|arb|resx|xlf)$/;
const ILLUSTRATIVE_FOLDER =
  /[/_-](?:tests?|testdata|specs?|e2e|fixtures?|mocks?|snapshots?|docs?|examples?|samples?|benchmarks?|locales?|i18n)_*\//;
const ILLUSTRATIVE_FILE =
  /[/._-](?:tests?|spec|conftest|stories|example|sample|template)(?:\.\w{1,8})?$|\/test_[\w-]{1,100}\.py$|\.(?:mdx?|rst|adoc)$/;
/** `src/androidTest/`, `Shop.Tests/` and `LoginTest.kt`, where only a capital parts the words. */
const CAMEL_CASE_TEST = /[a-z\d.](?:Tests?|Spec)(?:\/|\.\w{1,8}$)/;
const SECRETS_FILE =
  /(?:[/._-](?:secrets?|credentials?|creds|passw(?:or)?ds?|pass|token|(?:api|secret|access)[_-]?keys?)|\/\.?secrets\/[\w-]{1,100})(?:\.(?:prod\w{0,6}|dev|local|staging))?(?:\.(?:txt|ya?ml|json|toml|ini|conf))?$|\.(?:key|tfvars)$/;
const KEY_FILE = /(?:\.(?:key|pem|p8)|\/id_(?:rsa|dsa|ecdsa|ed25519))$/;

/** Caches the last answer, because the hunks of one file are scanned one after another. */
let latest: { path: string; origin: Origin } | undefined;

export function findOrigin(path = ""): Origin {
  if (latest?.path !== path) latest = { path, origin: readOrigin(path) };
  return latest.origin;
}

function readOrigin(path: string): Origin {
  const rooted = `/${path.toLowerCase().replaceAll("\\", "/")}`;
  const envFile = ENV_FILE.test(rooted) && !CODE.test(rooted) && !OTHER_FORMAT.test(rooted);
  return {
    syntax: readSyntax(rooted, envFile),
    envFile,
    hasPath: path !== "",
    properties: rooted.endsWith(".properties"),
    translated: TRANSLATED.test(rooted),
    yaml: /\.ya?ml$/.test(rooted),
    illustrative:
      ILLUSTRATIVE_FOLDER.test(rooted) ||
      ILLUSTRATIVE_FILE.test(rooted) ||
      CAMEL_CASE_TEST.test(path),
    keyFile: KEY_FILE.test(rooted),
    secretsFile: SECRETS_FILE.test(rooted),
    table: /\.[ct]sv$/.test(rooted),
    backtickStrings: /\.(?:[cm]?[jt]sx?|go|mdx?)$/.test(rooted),
  };
}

function readSyntax(rooted: string, envFile: boolean): Origin["syntax"] {
  if (CODE.test(rooted)) return "code";
  if (SHELL.test(rooted)) return "shell";
  return envFile || CONFIG.test(rooted) ? "config" : "unknown";
}

/** Whether the file is a list of settings that exists to hold credentials, such as `.env`. */
export function isEnvFile(path: string): boolean {
  const rooted = `/${path.toLowerCase()}`;
  return ENV_FILE.test(rooted) && findOrigin(path).envFile && !TRANSLATED.test(rooted);
}
