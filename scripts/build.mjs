import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { build } from "esbuild";
import { packedTable } from "./lazy-table.mjs";
import { noticesFor } from "./notices.mjs";

const { resolve } = createRequire(import.meta.url);

const entryPoints = {
  extension: "client/extension.ts",
  server: "server/lsp/launch.ts",
  "server-thread": "server/lsp/main.ts",
  cli: "server/cli/launch.ts",
  command: "server/cli/main.ts",
  validator: "server/host/validator-worker.ts",
};

const assets = ["@cdktf/hcl2json/main.wasm.gz"];

/** A fact table stays out of the bundles, and is loaded when it is first read. */
const lazyTables = {
  name: "lazy-tables",
  setup: ({ onLoad }) =>
    onLoad({ filter: /facts[\\/]tables[\\/].*\.json$/ }, ({ path }) => {
      const { sections, ...head } = JSON.parse(readFileSync(path, "utf8"));
      const file = `tables/${basename(path, ".json")}.table`;
      writeFileSync(`dist/${file}`, packedTable(sections));
      return {
        contents: `import { lazyTable } from "./lazy-table.mjs";
          export default lazyTable(${JSON.stringify(head)}, __dirname + "/../${file}");`,
        resolveDir: "scripts",
      };
    }),
};

/** Commander loads this for subcommands that are programs of their own. We have none, and it takes 3 ms. */
const noSubprocesses = {
  name: "no-subprocesses",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "child_process", namespace: "empty" } : undefined,
    );
    onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

mkdirSync("dist/tables", { recursive: true });
const { metafile } = await build({
  entryPoints,
  // hcl2json looks for its wasm one folder above the script that loads it.
  outdir: "dist/js",
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  minify: true,
  metafile: true,
  plugins: [lazyTables, noSubprocesses],
  // hcl2json holds a dead require("performance").
  external: ["vscode", "performance"],
});

const view = await build({
  entryPoints: {
    graph: "client/graph/view/main.ts",
    "graph-style": "client/graph/view/style.css",
    "diagnosis-style": "client/diagnosis/style.css",
  },
  outdir: "dist/view",
  bundle: true,
  target: "es2022",
  minify: true,
  metafile: true,
});

// The launcher reads the command as Latin-1, which needs no decoding. esbuild escapes all else but regular expressions.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const command = readFileSync("dist/js/command.js", "utf8").replace(/[\u0080-\uffff]/g, escaped);
const digest = createHash("sha256").update(command).digest("hex");
writeFileSync("dist/js/command.js", `// ${digest}\n(function (require, __filename, __dirname) {${command}\n})`);

chmodSync("dist/js/cli.js", 0o755);
for (const asset of assets) copyFileSync(resolve(asset), `dist/${basename(asset)}`);

// A loader's flags would go into the cache, and V8 would then refuse it in a plain run.
const warmUp = await build({ entryPoints: ["scripts/warm-up.ts"], bundle: true, platform: "node", write: false });
execFileSync(process.execPath, ["-", "check", "examples/bookshop"], {
  input: warmUp.outputFiles[0].text,
  // By then the example's Kubernetes version has ended too, which is the commonest finding.
  env: { ...process.env, EKS_PREFLIGHT_TODAY: "2035-01-01" },
});

const bundled = [
  ...Object.keys({ ...metafile.inputs, ...view.metafile.inputs }),
  ...assets.map((asset) => `node_modules/${asset}`),
];
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(bundled));
