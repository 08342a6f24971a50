import { defineConfig } from "vitest/config";

const BROWSER_TESTS = "{packages/*/src,scripts}/**/*.browser.test.ts";
const TOOLS_TESTS = "{packages,apps}/*/src/**/*.tools.test.ts";
const POSTGRES_TESTS = "{packages,apps}/*/src/**/*.postgres.test.ts";
const GITEA_TESTS = "packages/*/src/**/*.gitea.test.ts";
/** It runs on stand-ins in `main`, and again on a real Gitea. */
const FORGE_CONTRACT = "packages/engine/src/pull-request/contract/contract.test.ts";
/** They run on PGlite in `main`, and again on a real server. */
const DATABASE_TESTS = [
  "{packages,apps}/*/src/**/*.database.test.ts",
  "packages/etrace-cache/src/store.test.ts",
  "packages/artifact-store/src/history/history.test.ts",
];
const API_TESTS = "apps/compat/src/api/*.test.ts";

export default defineConfig({
  // Packages import each other's sources, so no test waits for a library build.
  ssr: { resolve: { conditions: ["@revtrace/source", "node"] } },
  test: {
    // Many tests start real processes, and CI machines are slow at that.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // By default one core is left free, which on a small machine is half of them.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "main",
          // No test mocks a module, and loading LangChain again for each file took a fifth of the time.
          isolate: false,
          include: ["{packages,apps}/*/src/**/*.test.ts", "examples/*.test.ts"],
          exclude: [BROWSER_TESTS, TOOLS_TESTS, POSTGRES_TESTS, GITEA_TESTS, API_TESTS],
        },
      },
      // Apart, because they need Chromium on the PATH.
      { extends: true, test: { name: "browser", include: [BROWSER_TESTS] } },
      // Apart, because they need what scripts/install-check-tools.sh installs.
      { extends: true, test: { name: "tools", include: [TOOLS_TESTS] } },
      // Apart, because they need every package built.
      { extends: true, test: { name: "api", include: [API_TESTS] } },
      // Apart, because they build a release, and need the registry to install it.
      {
        extends: true,
        test: {
          name: "packed",
          include: ["scripts/packed/*.test.ts"],
          globalSetup: "scripts/packed/build-release.ts",
          testTimeout: 600_000,
        },
      },
      // Apart, because they need what scripts/install-postgres.sh installs.
      { extends: true, test: { name: "postgres", include: [POSTGRES_TESTS, ...DATABASE_TESTS] } },
      // Apart, because they need what scripts/install-gitea.sh installs.
      {
        extends: true,
        test: {
          name: "gitea",
          include: [GITEA_TESTS, FORGE_CONTRACT],
          env: { REAL_FORGE: "gitea" },
        },
      },
    ],
  },
});
