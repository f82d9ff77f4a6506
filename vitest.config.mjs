import { defineConfig } from "vitest/config";
import { BUNDLED, useBundle } from "./test/support/bundle.mjs";

export default defineConfig(({ mode }) => ({
  plugins: [useBundle],
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**", "test/package/**", "test/terraform/**"],
    globalSetup: ["test/support/build.ts", "test/support/bundle.mjs"],
    env: { TEST_DEPTH: mode === "thorough" ? "thorough" : "quick" },
    setupFiles: "test/support/locate-validator.ts",
    server: { deps: { external: [BUNDLED] } },
    isolate: false,
    // A check makes many short-lived objects.
    execArgv: ["--max-semi-space-size=64"],
    // Vitest would leave one core idle.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
