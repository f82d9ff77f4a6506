import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// A plan takes some seconds and needs providers, so these tests are not part of `npm test`.
export default defineConfig({
  test: {
    include: ["test/terraform/*.test.ts"],
    globalSetup: "test/support/build.ts",
    reporters: "verbose",
    fileParallelism: false,
    maxConcurrency: Number(process.env.PLAN_JOBS ?? availableParallelism()),
    testTimeout: 900_000,
    hookTimeout: 120_000,
  },
});
