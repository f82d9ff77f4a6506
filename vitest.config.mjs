import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**", "test/package/**", "test/terraform/**"],
    globalSetup: "test/support/build.ts",
    setupFiles: "test/support/locate-validator.ts",
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
