import type { Json } from "../../server/common/json";
import { parseHcl, sourceOf } from "./hcl";
import type { Snapshot } from "./history";
import { entriesAt, type JsonObject, objectsAt, select, stringsAt, stringsIn } from "./json";
import { captures } from "./text";

const mapVariables = [
  "eks_managed_node_groups",
  "self_managed_node_groups",
  "fargate_profiles",
  "cluster_addons",
  "addons",
];
const defaultsVariables = [
  "eks_managed_node_group_defaults",
  "self_managed_node_group_defaults",
  "fargate_profile_defaults",
];

/** What the eks module's root reads from its maps, and which ports it opens. */
export async function addEksFacts(snapshot: Snapshot, root: Json): Promise<void> {
  for (const variable of mapVariables) {
    const typed = await attributesOfType(root, variable);
    snapshot.addNames(`keys of ${variable}`, typed.length > 0 ? typed : keysReadFromEntries(root, variable));
  }
  for (const variable of defaultsVariables) {
    snapshot.addNames(`keys of ${variable}`, keysRead(stringsIn(root), `var\\.${variable}`));
  }
  snapshot.addNames("node ports", [...workerPorts(root), ...(await localRulePorts(root, "node_security_group_rules"))]);
  // 19.0.0 to 19.0.4 misspell the local's name.
  for (const local of ["node_security_group_recommended_rules", "node_secuirty_group_recommended_rules"]) {
    snapshot.addNames("recommended node ports", await localRulePorts(root, local));
  }
}

/** The attributes of a `map(object({ … }))`. */
async function attributesOfType(root: Json, variable: string): Promise<string[]> {
  const [type = ""] = stringsAt(root, "variable", variable, "type").map(sourceOf);
  const attributes = /^map\(object\((.*)\)\)$/s.exec(type)?.[1];
  if (attributes === undefined) return [];
  return entriesAt(await parseHcl(variable, `type = ${attributes}`), "type").map(([name]) => name);
}

function keysReadFromEntries(root: Json, variable: string): string[] {
  const mention = new RegExp(`\\bvar\\.${variable}\\b`);
  const blocks = [select(root, "module", "*"), select(root, "resource", "*", "*"), select(root, "data", "*", "*")];
  return blocks.flat().flatMap((block) => {
    const loops = stringsAt(block, "for_each").filter((loop) => mention.test(loop));
    return loops.length === 0 ? [] : [...keysRead(stringsIn(block), "each\\.value"), ...keysRead(loops, "v")];
  });
}

/** `subject.KEY`, `subject["KEY"]` and `lookup(subject, "KEY")`. */
function keysRead(expressions: readonly string[], subject: string): string[] {
  const read = new RegExp(`(?:\\b${subject}(?:\\.|\\[")|lookup\\(\\s*${subject},\\s*")(\\w+)`, "g");
  return expressions.flatMap((expression) => captures(expression, read));
}

/** From v18 the rules are a map in a local, which may be wrapped in a `for` that turns it off. */
async function localRulePorts(root: Json, local: string): Promise<string[]> {
  let [rules] = select(root, "locals", local);
  if (typeof rules === "string") {
    const map = /\bfor k, v in\s*(\{.*\})\s*:\s*k => v\b/s.exec(rules)?.[1];
    if (map === undefined) throw new Error(`local.${local} has a shape that scripts/facts/eks.ts cannot read.`);
    [rules] = select(await parseHcl(local, `rules = ${map}`), "rules");
  }
  return objectsAt(rules, "*")
    .filter((rule) => rule.source_cluster_security_group === true)
    .flatMap((rule) => ingressPorts(root, rule));
}

/** In v17 each rule is a resource. One whose `count` compares ports is off by default. */
function workerPorts(root: Json): string[] {
  return objectsAt(root, "resource", "aws_security_group_rule", "*")
    .filter((rule) => rule.security_group_id === "${local.worker_security_group_id}")
    .filter((rule) => rule.source_security_group_id === "${local.cluster_security_group_id}")
    .filter((rule) => !stringsAt(rule, "count").some((count) => count.includes("from_port")))
    .flatMap((rule) => ingressPorts(root, rule));
}

function ingressPorts(root: Json, rule: JsonObject): string[] {
  if (rule.type !== "ingress" || rule.protocol !== "tcp") return [];
  return [`${portNumber(root, rule.from_port)}-${portNumber(root, rule.to_port)}`];
}

function portNumber(root: Json, port: Json | undefined): number {
  const [value] =
    typeof port === "string" ? select(root, "variable", sourceOf(port).replace("var.", ""), "default") : [port];
  if (typeof value !== "number") throw new Error(`The port ${JSON.stringify(port)} is not a number.`);
  return value;
}
