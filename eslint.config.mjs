import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const layer = (...names) => ({
  regex: `^(\\.\\./)+(${names.join("|")})(/|$)`,
  message: "Imports point one way: see docs/architecture.md.",
});
const parsers = {
  regex: "^(@cdktf/hcl2json|yaml)$",
  message: "Only server/syntax knows a parser.",
};
const host = {
  regex: "^(node:(?!path/posix$)|vscode)",
  message: "Only workspace, lsp and cli touch files, the clock or the process.",
};
const network = { regex: "^node:(net|tls|https?|http2|dgram|dns)$", message: "The product stays offline." };

const forbiddenImports = {
  common: [layer("facts", "syntax", "edit", "evaluate", "model", "rules", "workspace", "lsp", "cli"), parsers, host],
  facts: [layer("syntax", "edit", "evaluate", "model", "rules", "workspace", "lsp", "cli"), parsers, host],
  syntax: [layer("edit", "evaluate", "model", "rules", "workspace", "lsp", "cli"), network],
  edit: [layer("evaluate", "model", "rules", "workspace", "lsp", "cli"), parsers, host],
  evaluate: [layer("model", "rules", "workspace", "lsp", "cli"), parsers, host],
  model: [layer("rules", "workspace", "lsp", "cli"), parsers, host],
  rules: [layer("syntax/hcl", "syntax/yaml", "workspace", "lsp", "cli"), parsers, host],
  workspace: [layer("lsp", "cli"), parsers, network],
  lsp: [layer("cli"), parsers, network],
  cli: [layer("lsp"), parsers, network],
};

export default defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{client,server,scripts}/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  Object.entries(forbiddenImports).map(([name, patterns]) => ({
    files: [`server/${name}/**/*.ts`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  })),
);
