// Writes the JSON schema of .eks-preflight.yaml, which the extension gives to YAML editors.
import { mkdirSync, writeFileSync } from "node:fs";
import { RULES } from "../server/rules";
import { ENGINE_RULES } from "../server/rules/engine";
import { jsonSchema } from "../server/workspace/configuration/schema";

mkdirSync("schemas", { recursive: true });
writeFileSync(
  "schemas/eks-preflight.schema.json",
  `${JSON.stringify(jsonSchema([...RULES, ...ENGINE_RULES]), null, 2)}\n`,
);
