import { defineConfig } from "vitest/config";

export default defineConfig({
  // Packages import each other's sources, so no test waits for a library build.
  ssr: { resolve: { conditions: ["@revtrace/source", "node"] } },
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts", "examples/*.test.ts"],
    // Many tests start real processes, and CI machines are slow at that.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
