/** One way in which some kind of file declares a dependency's version, or its own. */
export interface DeclarationRule {
  paths: RegExp;
  /**
   * Every number in the group `spec` is a version; `time` continues a Go pseudo-version, and
   * `digest` pins the content. The rest of the line, operators and suffixes included, is code.
   */
  line: RegExp;
  /** The blocks or tables in which the line means a version, where the hunk shows which it is in. */
  scopes?: RegExp;
  /** The line above names the dependency. */
  namedAbove?: true;
  /** The line only locks what another dependency brings in. */
  indirect?: true;
  /** A bare version means what `^` does elsewhere. */
  impliesCaret?: true;
}

function pattern(parts: TemplateStringsArray, ...values: string[]): RegExp {
  return new RegExp(String.raw(parts, ...values), "d");
}

const VERSION = String.raw`\d+(?:\.\d+)*`;
const RANGE = String.raw`(?:(?:===?|~[=>]?|\^|[<>]=?|=) ?)?v?${VERSION}`;
const RANGES = String.raw`${RANGE}(?:(?: ?, ?| \|\| | )${RANGE})*`;
/** Two or three numbers, for lines where an IP address or a date could be mistaken for a version. */
const PLAIN = String.raw`(?!(?:19|20)\d\d\.\d\d?\.\d)\d+\.\d+(?:\.\d+)?(?![.\d])`;
/** Three numbers, for lines where a decimal could be mistaken for a version. */
const TRIPLE = String.raw`(?=\d+\.\d+\.\d)${PLAIN}`;
const OPERATOR_OR_TRIPLE = `(?=[~^<>=]|${TRIPLE})`;
const PYTHON_PACKAGE = String.raw`[A-Za-z0-9][\w.-]*(?:\[[\w., -]*\])? *(?=[=~<>])`;
const IMAGE = String.raw`[\w.-]+(?::\d+(?=/))?(?:/[\w.-]+)*:v?(?<spec>${VERSION})(?![\d/])(?:[-_a-zA-Z][\w.-]*)?(?:@sha256:(?<digest>[\da-f]{64}))?`;
const COMMIT_WITH_COMMENT = String.raw`(?<digest>[\da-f]{40})["']? +# *(?:frozen: *|tag=|pin@)?v?(?<spec>${VERSION})`;
const GO_MODULE = String.raw`[\w.~/-]+ v(?<spec>${VERSION})`;
const GO_TIME = String.raw`-(?:0\.)?(?<time>\d{14})-`;
const GO_REQUIRE = String.raw`^(?:require |\s+)${GO_MODULE}(?:${GO_TIME}(?<digest>[\da-f]{12}))?(?:\+incompatible)?`;
const USES = String.raw`^\s*(?:- +)?uses: *["']?[\w.-]+/[\w./-]+@`;

const GO_MOD = /(?:^|\/)go\.mod$/;
const WORKFLOW = /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/.+|action)\.ya?ml$/;
const DOCKERFILE = /(?:^|[/.])(?:Dockerfile|Containerfile|dockerfile)(?:\.[\w-]+)?$/;
const PRE_COMMIT = /(?:^|\/)\.pre-commit-config\.ya?ml$/;
const TOML_SCOPES = /dependenc|^(?:workspace\.)?package$|^(?:project|tool\.poetry)$|packages$/;

export const DECLARATION_RULES: readonly DeclarationRule[] = [
  {
    paths: /(?:^|\/)(?:package|composer|deno|jsr)\.json$/,
    line: pattern`^\s*"[@\w./-]+": *"(?:workspace:|(?:npm|pnpm|yarn|bun)@)?${OPERATOR_OR_TRIPLE}(?<spec>${RANGES})[\w.+-]*",?\s*$`,
    scopes: /ependencies$|^(?:require(?:-dev)?|overrides|resolutions|engines)$/,
  },
  {
    paths: /(?:^|\/)pnpm-workspace\.yaml$/,
    line: pattern`^ +["']?[@\w./-]+["']?: *["']?${OPERATOR_OR_TRIPLE}(?<spec>${RANGES})["']?$`,
  },
  { paths: GO_MOD, line: pattern`${GO_REQUIRE} // indirect$`, scopes: /^require$/, indirect: true },
  { paths: GO_MOD, line: pattern`${GO_REQUIRE}(?: +//.*)?$`, scopes: /^require$/ },
  { paths: /(?:^|\/)go\.(?:mod|work)$/, line: pattern`^(?:go |toolchain go)(?<spec>${VERSION})$` },
  {
    paths:
      /(?:^|\/)(?:[\w.-]*(?:requirements|constraints)[\w.-]*|requirements\/[\w.-]+)\.(?:txt|in)$/,
    line: pattern`^${PYTHON_PACKAGE}(?<spec>${RANGES})`,
  },
  {
    paths: /(?:^|\/)pyproject\.toml$/,
    line: pattern`^\s*"${PYTHON_PACKAGE}(?<spec>${RANGES})`,
    scopes: /dependenc|^(?:project|build-system|tool\.uv|tool\.hatch\.envs\..+)$/,
  },
  {
    paths: /(?:^|\/)(?:pyproject\.toml|Pipfile)$/,
    line: pattern`^[\w.-]+ *= *(?:\{ *version *= *)?"${OPERATOR_OR_TRIPLE}(?<spec>${RANGES})`,
    scopes: TOML_SCOPES,
  },
  {
    // Under `[dependencies.serde]`, or under a package's name
    paths: /(?:^|\/)Cargo\.toml$/,
    line: pattern`^version *= *"(?=[~^<>=]|${PLAIN})(?<spec>${RANGES})`,
    scopes: TOML_SCOPES,
    namedAbove: true,
    impliesCaret: true,
  },
  {
    paths: /(?:^|\/)Cargo\.toml$/,
    line: pattern`^[\w.-]+ *= *(?:\{ *version *= *)?"(?=[~^<>=]|${PLAIN})(?<spec>${RANGES})`,
    scopes: TOML_SCOPES,
    impliesCaret: true,
  },
  {
    paths: /(?:^|\/)Gemfile$|\.gemspec$/,
    line: pattern`^\s*(?:gem|\w+\.add_\w*dependency)[ (]["'][\w.-]+["'], *["'](?<spec>${RANGE}(?:["'], *["']${RANGE})*)`,
  },
  {
    paths: /(?:^|\/)pom\.xml$/,
    line: pattern`^\s*<version>(?<spec>${VERSION})[\w.-]*</version>\s*$`,
    namedAbove: true,
  },
  { paths: /(?:^|\/)pom\.xml$/, line: pattern`^\s*<[\w.-]+[.-]version>(?<spec>${PLAIN})` },
  {
    paths: /\.gradle(?:\.kts)?$/,
    line: pattern`^\s*(?:\w+[ (](?:platform\()?["'][a-zA-Z][\w.-]*:[\w.-]+:|id[ (]["'][\w.-]+["']\)? version ["'])(?<spec>${VERSION})`,
  },
  {
    paths: /\.versions\.toml$/,
    line: pattern`^[\w.-]+ *= *"(?<spec>${PLAIN})`,
    scopes: /^versions$/,
  },
  {
    paths: /\.(?:[cf]sproj|vbproj|props)$/,
    line: pattern`^\s*<Package(?:Reference|Version) Include="[\w.-]+" Version="(?<spec>${VERSION})`,
  },
  {
    paths: DOCKERFILE,
    line: pattern`^FROM +(?:--platform=\S+ +)?${IMAGE}(?: +[Aa][Ss] +\S+)?\s*$`,
  },
  {
    paths: DOCKERFILE,
    line: pattern`^(?:ARG|ENV) +(?!\w*(?:TLS|SSL|API|PROTOCOL))(?:\w+_)?VERSION[= ]["']?v?(?<spec>${PLAIN})`,
  },
  { paths: /\.ya?ml$/, line: pattern`^\s*(?:- +)?(?:image|container): *["']?${IMAGE}["']?\s*$` },
  { paths: WORKFLOW, line: pattern`${USES}${COMMIT_WITH_COMMENT}` },
  { paths: WORKFLOW, line: pattern`${USES}v?(?<spec>${VERSION})["']?(?:\s|$)` },
  {
    paths: WORKFLOW,
    line: pattern`^\s*(?:go|node|python|ruby|java|dotnet|bun|deno)-version: *["']?(?<spec>${PLAIN})`,
  },
  { paths: PRE_COMMIT, line: pattern`^\s*rev: *["']?${COMMIT_WITH_COMMENT}`, namedAbove: true },
  { paths: PRE_COMMIT, line: pattern`^\s*rev: *["']?v?(?<spec>${VERSION})`, namedAbove: true },
  {
    paths: /(?:^|\/)(?:Chart|pubspec)\.yaml$/,
    line: pattern`^(?:version|appVersion): *["']?v?(?<spec>${TRIPLE})`,
  },
  { paths: /(?:^|\/)(?:VERSION|\.nvmrc|\.\w+-version)$/, line: pattern`^v?(?<spec>${PLAIN})$` },
  { paths: /(?:^|\/)version\.rb$/, line: pattern`^\s*VERSION = ["'](?<spec>${TRIPLE})` },
  {
    // Only at the top level: inside a function, `version` is any variable.
    paths: /\.(?:py|[cm]?[jt]s|go|rs|gradle|kts)$/,
    line: pattern`^(?:export |pub )?(?:const |var )?(?:__version__|VERSION|[Vv]ersion)(?:: &?\w+)? *= *["']v?(?<spec>${TRIPLE})[\w.+-]*["'];?$`,
  },
];
