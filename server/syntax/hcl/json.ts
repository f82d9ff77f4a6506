import { TextCache } from "../cache";
import { readJson } from "../json";
import { attempt, fail } from "../problem";
import type { Range } from "../source";
import type { YamlMap, YamlNode, YamlPair, YamlScalar } from "../yaml/nodes";
import { expressionOfJson, type StringMode } from "./json-expression";
import type { Attribute, Block, BrokenItem, HclDocument } from "./nodes";
import { bareRange } from "./tokens";

/** JSON does not show what is a block. These are, with the number of their labels. */
const TOP_LEVEL_LABELS = new Map<string, number>([
  ...["resource", "data", "ephemeral"].map((type) => [type, 2] as const),
  ...["module", "variable", "output", "provider", "check"].map((type) => [type, 1] as const),
]);
const TERRAFORM_LABELS = new Map(Object.entries({ backend: 1, cloud: 0, required_providers: 0 }));
const RESOURCE_LABELS = new Map(Object.entries({ lifecycle: 0, dynamic: 1 }));
const DYNAMIC_LABELS = new Map(Object.entries({ content: 0 }));
const NESTED_LABELS = new Map([
  ["terraform", TERRAFORM_LABELS],
  ["dynamic", DYNAMIC_LABELS],
  ...["resource", "data", "ephemeral", "provider", "content"].map((type) => [type, RESOURCE_LABELS] as const),
]);

const EXPRESSION_ARGUMENT =
  /^(?:variable\.type|module\.providers|dynamic\.iterator|(?:resource|data|ephemeral|import)\.provider|(?:resource|data|ephemeral|module|output)\.depends_on|lifecycle\.(?:ignore_changes|replace_triggered_by)|(?:moved|removed|import)\.(?:from|to))$/;
const TEXT_ARGUMENT = /^(?:variable\.(?:default|description)|output\.description)$/;

const caches = {
  configuration: new TextCache<HclDocument>(4_000_000),
  variables: new TextCache<HclDocument>(1_000_000),
};

/** Parses a `.tf.json` file (configuration) or a `.tfvars.json` file (variables). */
export function parseHclJson(text: string, kind: "configuration" | "variables"): HclDocument {
  return caches[kind].get(text, () => {
    const broken: BrokenItem[] = [];
    const { result, problem } = attempt(() => {
      const pairs = objectsIn(readJson(text)).flatMap(entriesOf);
      if (kind === "variables") return { attributes: pairs.map((pair) => attributeOf(text, pair, "text")), blocks: [] };
      const sites = pairs.flatMap((pair) => sitesOf(pair, TOP_LEVEL_LABELS.get(pair.key.source) ?? 0));
      return { attributes: [], blocks: sites.flatMap((site) => containedBlock(text, site, broken)) };
    });
    if (problem) broken.push({ start: 0, end: text.length, header: [], problem });
    return { format: "json", attributes: [], blocks: [], ...result, broken, comments: [] };
  });
}

/** Where one block is written. Its range is that of its last key and its body, or the body alone in an array. */
interface Site extends Range {
  readonly type: YamlScalar;
  readonly labels: readonly YamlScalar[];
  readonly body: YamlMap;
}

function sitesOf(pair: YamlPair, labelCount: number, type = pair.key, labels: YamlScalar[] = []): Site[] {
  return objectsIn(pair.value).flatMap((body) => {
    if (labels.length === labelCount) return [{ ...bareRange(body === pair.value ? pair : body), type, labels, body }];
    return entriesOf(body).flatMap((entry) => sitesOf(entry, labelCount, type, [...labels, entry.key]));
  });
}

function objectsIn(node: YamlNode): YamlMap[] {
  if (node.kind === "scalar" && node.value === null) return [];
  const nodes = node.kind === "sequence" ? node.items : [node];
  return nodes.map((each) => (each.kind === "map" ? each : fail(each, "Expected a JSON object here.")));
}

function entriesOf({ pairs }: YamlMap): YamlPair[] {
  return pairs.filter(({ key }) => key.source !== "//");
}

function containedBlock(text: string, site: Site, broken: BrokenItem[]): Block[] {
  const { result, problem } = attempt(() => blockOf(text, site));
  if (result) return [result];
  broken.push({ ...bareRange(site), header: [site.type, ...site.labels].map(({ source }) => source), problem });
  return [];
}

function blockOf(text: string, { start, end, type, labels, body }: Site): Block {
  const attributes: Attribute[] = [];
  const blocks: Block[] = [];
  for (const pair of entriesOf(body)) {
    const labelCount = NESTED_LABELS.get(type.source)?.get(pair.key.source);
    if (labelCount === undefined) attributes.push(attributeOf(text, pair, modeOf(`${type.source}.${pair.key.source}`)));
    else for (const site of sitesOf(pair, labelCount)) blocks.push(blockOf(text, site));
  }
  return {
    kind: "block",
    start,
    end,
    type: type.source,
    labels: labels.map(({ source }) => source),
    labelRanges: labels.map(bareRange),
    header: bareRange(labels.at(-1) ?? type),
    braces: bareRange(body),
    attributes,
    blocks,
  };
}

function modeOf(argument: string): StringMode {
  if (EXPRESSION_ARGUMENT.test(argument)) return "expression";
  return TEXT_ARGUMENT.test(argument) ? "text" : "template";
}

function attributeOf(text: string, { start, end, key, value }: YamlPair, mode: StringMode): Attribute {
  const nameRange = bareRange(key);
  return { kind: "attribute", start, end, name: key.source, nameRange, value: expressionOfJson(text, value, mode) };
}
