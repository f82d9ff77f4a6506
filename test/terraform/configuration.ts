import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "@cdktf/hcl2json";

export const isConfiguration = (name) => /\.tf(\.json)?$/.test(name);

/**
 * The files of one directory as HashiCorp's parser reads them, so that the product does not judge itself.
 * One that does not parse is left for Terraform to report.
 */
export async function readConfiguration(directory) {
  const files = [];
  for (const name of readdirSync(directory).filter(isConfiguration)) {
    const text = readFileSync(join(directory, name), "utf8").replace(/^\uFEFF/, "");
    try {
      files.push({ text, body: name.endsWith(".json") ? JSON.parse(text) : await parse(name, text) });
    } catch {
      continue;
    }
  }
  const labelled = (bodies) =>
    bodies.flatMap((body) =>
      Object.entries(body ?? {}).flatMap(([label, blocks]) => [blocks].flat().map((block) => [label, block])),
    );
  const blocks = (type) => files.flatMap(({ body }) => body[type] ?? []);
  return {
    text: files.map(({ text }) => text).join("\n"),
    variables: labelled(blocks("variable")),
    providers: labelled(blocks("provider")),
    modules: labelled(blocks("module")),
    resources: labelled(blocks("resource")).flatMap(([type, named]) =>
      labelled([named]).map((each) => [type, ...each]),
    ),
    requiredProviders: labelled(blocks("terraform").flatMap((block) => block.required_providers ?? [])),
  };
}
