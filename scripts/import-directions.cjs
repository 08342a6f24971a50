/** Which of our packages each one may import. Tests may also import the testkit. */
const ALLOWED = {
  core: [],
  tracing: [],
  secrets: [],
  postgres: ["core"],
  sqlite: [],
  files: [],
  "artifact-store": ["core", "postgres", "sqlite", "files"],
  "etrace-cache": ["core", "secrets", "postgres", "sqlite", "files"],
  middleware: ["core", "etrace-cache"],
  stages: ["core", "tracing", "secrets", "etrace-cache", "middleware"],
  models: ["core"],
  workspace: ["core", "files"],
  analyzers: ["core", "secrets", "sqlite"],
  report: ["core"],
  forge: ["core", "report"],
  testkit: ["core"],
  engine: [
    "core",
    "tracing",
    "secrets",
    "artifact-store",
    "etrace-cache",
    "stages",
    "models",
    "workspace",
    "analyzers",
    "report",
    "forge",
  ],
  eval: ["core", "secrets", "etrace-cache", "stages", "models", "workspace", "report", "engine"],
};
/** The folders of a package's source. Each may import only those before it. */
const LAYERS = {
  stages: [
    "shared",
    "change",
    "context",
    "findings",
    "lenses",
    "runtime/logs",
    "runtime/reading",
    "runtime/budget",
    "runtime/calling",
    "runtime",
    "units",
    "reuse",
    "review",
    "fix",
  ],
  models: [
    "http/access",
    "http/pricing",
    "http/sending",
    "http/clients",
    "http/clouds",
    "http",
    "stand-in",
    "providers",
  ],
};
/** The files outside those folders that any of them may import. */
const BELOW_ALL_LAYERS = ["code-digest.ts", "provider.ts", "http/service.ts"];
const TESTS = "\\.(test|fixture)\\.ts$|/testing/";
const anyOf = (names) => `^packages/(${names.join("|")})/`;

module.exports = {
  forbidden: [
    ...Object.entries(ALLOWED).flatMap(([name, allowed]) => [
      {
        name: `${name}-imports`,
        from: { path: anyOf([name]), pathNot: TESTS },
        to: { path: "^(packages|apps)/", pathNot: anyOf([name, ...allowed]) },
      },
      {
        name: `${name}-test-imports`,
        from: { path: anyOf([name]) },
        to: { path: "^(packages|apps)/", pathNot: anyOf([name, "testkit", ...allowed]) },
      },
    ]),
    {
      name: "apps-stay-apart",
      from: { path: "^apps/(cli|action)/", pathNot: "^apps/action/src/testing/scene\\.ts$" },
      to: { path: "^apps/", pathNot: "^apps/$1/" },
    },
    {
      name: "action-tests-run-the-workflow-that-init-writes",
      from: { path: "^apps/action/" },
      to: {
        path: "^apps/",
        pathNot: "^apps/(action/|cli/src/init/(templates|model-access)\\.ts$)",
      },
    },
    {
      name: "apps-review-through-the-engine",
      from: { path: "^apps/(cli|action)/", pathNot: TESTS },
      to: { path: anyOf(["stages", "analyzers"]), dependencyTypesNot: ["type-only"] },
    },
    ...Object.entries(LAYERS).flatMap(([name, folders]) =>
      folders.map((folder, at) => {
        const source = `^packages/${name}/src/`;
        const allowed = [...BELOW_ALL_LAYERS, ...folders.slice(0, at + 1).map((one) => `${one}/`)];
        return {
          name: `${name}-${folder}-imports`,
          from: { path: `${source}${folder}/`, pathNot: TESTS },
          to: { path: source, pathNot: `${source}(${allowed.join("|")})` },
        };
      }),
    ),
    {
      name: "package-missing-from-the-table",
      from: { path: "^packages/", pathNot: anyOf(Object.keys(ALLOWED)) },
      to: {},
    },
    {
      name: "core-does-no-io",
      from: { path: "^packages/core/", pathNot: TESTS },
      to: { dependencyTypes: ["core"], path: "^(fs|net|https?|child_process|sqlite)(/|$)" },
    },
    {
      name: "only-through-the-index",
      from: { path: "^((?:packages|apps)/[^/]+)/src/" },
      to: {
        path: "^packages/[^/]+/src/",
        pathNot: ["^$1/", "^packages/[^/]+/src/(index|internal|otlp|postgres|testing/index)\\.ts$"],
      },
    },
    // An import that doesn't resolve would slip past every rule above.
    { name: "resolves", from: {}, to: { couldNotResolve: true } },
    { name: "no-cycles", from: {}, to: { circular: true } },
  ].map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(packages|apps)/[^/]+/(dist|node_modules)/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["@revtrace/source", "import", "node", "types", "default"],
    },
  },
};
