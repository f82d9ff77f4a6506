import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { build } from "esbuild";

const { resolve } = createRequire(import.meta.url);

const entryPoints = {
  extension: "client/extension.ts",
  server: "server/lsp/main.ts",
  cli: "server/cli/main.ts",
  validator: "server/syntax/hcl/validator-worker.ts",
};

await build({
  entryPoints: Object.fromEntries(Object.entries(entryPoints).filter(([, source]) => existsSync(source))),
  // hcl2json looks for its wasm one folder above the script that loads it.
  outdir: "dist/js",
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  minify: true,
  // hcl2json holds a dead require("performance").
  external: ["vscode", "performance"],
  // The ES module build of tree-sitter cannot find its own path once bundled.
  alias: { "web-tree-sitter": resolve("web-tree-sitter") },
});

mkdirSync("dist", { recursive: true });
for (const asset of [
  "web-tree-sitter/web-tree-sitter.wasm",
  "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
  "@cdktf/hcl2json/main.wasm.gz",
]) {
  copyFileSync(resolve(asset), `dist/${basename(asset)}`);
}
