import { defineConfig } from "vitest/config";
import { BUNDLED, useBundle } from "./test/support/bundle.mjs";

// Node 20 would spend a third of its time optimising. Later versions have no such flag, and no need of it.
const COMPILE_LESS = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];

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
    // A check makes many short-lived objects, and every core has a worker of its own.
    execArgv: ["--max-semi-space-size=64", "--single-threaded-gc", ...COMPILE_LESS],
    // Vitest would leave one core idle.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
