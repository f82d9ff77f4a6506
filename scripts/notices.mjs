import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const HCL2JSON_WASM = "node_modules/@cdktf/hcl2json/main.wasm.gz";

/** Of the Go modules in hcl2json's wasm, which ship no licence files of their own. */
const GO_LICENCES = {
  "github.com/agext/levenshtein": "Apache-2.0",
  "github.com/apparentlymart/go-textseg/v15": "MIT, Apache-2.0 and Unicode-DFS-2016",
  "github.com/hashicorp/hcl/v2": "MPL-2.0",
  "github.com/mitchellh/go-wordwrap": "MIT",
  "github.com/tmccombs/hcl2json": "Apache-2.0",
  "github.com/zclconf/go-cty": "MIT",
  "golang.org/x/text": "BSD-3-Clause",
};

/** The licence notices of the packages that the bundled files come from. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders].map(packageNotice))].sort();
  return ["EKS Preflight bundles the software below.", ...notices, goNotice()].join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}

function packageNotice(folder) {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  if (!license) throw new Error(`${name} states no licence`);
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const heading = [
    `${name} ${version}`,
    `Licence: ${licenceLink(license)}`,
    author && `Author: ${author.name ?? author}`,
    repository && `Source: ${repository.url ?? repository}`,
  ];
  return [heading.filter(Boolean).join("\n"), ...texts].join("\n\n");
}

function goNotice() {
  const buildInfo = gunzipSync(readFileSync(HCL2JSON_WASM)).toString("latin1");
  const modules = [...buildInfo.matchAll(/\ndep\t(\S+)\t(\S+)/g)].map(([, path, version]) => {
    if (!GO_LICENCES[path]) throw new Error(`Add the licence of ${path} to scripts/notices.mjs`);
    return `${path} ${version}: ${GO_LICENCES[path]}`;
  });
  return [
    "main.wasm.gz, from @cdktf/hcl2json, holds the Go runtime (BSD-3-Clause, The Go Authors) and these modules.",
    "The source and the licence text of each are at the address that is its name.",
    "",
    ...modules,
  ].join("\n");
}

function licenceLink(id) {
  return /^[\w.-]+$/.test(id) ? `${id} (https://spdx.org/licenses/${id}.html)` : id;
}
