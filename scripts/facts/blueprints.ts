import type { Json } from "../../server/common/json";
import { MODULE_FAMILIES } from "../../server/facts/modules/families";
import type { TableData } from "../../server/facts/table";
import { Checkout } from "./checkout";
import { parseHcl, sourceOf } from "./hcl";
import { buildTable, Snapshot } from "./history";
import { entriesAt, type JsonObject, objectsAt, stringsIn } from "./json";

const withDefaults = ["name", "namespace", "chart", "chart_version", "repository"];

/** What the blueprints module passes to each chart that it installs. The headings are its variables. */
export async function blueprintsTable(folder: string): Promise<TableData> {
  const checkout = new Checkout(folder, MODULE_FAMILIES["blueprints-addons"].repository);
  const tags = checkout.releaseTags();
  const snapshots: Snapshot[] = [];
  for (const tag of tags) {
    const document = await parseHcl(tag.name, checkout.files(tag, /^main\.tf$/).get("main.tf") ?? "");
    const locals = new Map(entriesAt(document, "locals"));
    const snapshot = new Snapshot(tag.version);
    for (const call of objectsAt(document, "module", "*")) addChart(snapshot, call, locals);
    snapshots.push(snapshot);
  }
  return buildTable([checkout.sourceOf(tags)], snapshots);
}

function addChart(snapshot: Snapshot, call: JsonObject, locals: ReadonlyMap<string, Json>): void {
  const source = (name: string): string => expanded(call[name], locals);
  const variable = /var\.(\w+)\.repository\b/.exec(source("repository"))?.[1];
  const flag = /var\.(enable_\w+)/.exec(source("create"))?.[1];
  if (variable === undefined || flag === undefined) return;
  snapshot.add("charts", variable, flag);
  for (const name of withDefaults) {
    const fallback = /"([^"$]*)"\)*$/.exec(source(name))?.[1];
    if (fallback !== undefined) snapshot.add(variable, name, fallback);
  }
  if (source("postrender").endsWith("[])")) snapshot.add(variable, "postrender is a list");
  if (source("create_role") !== "") {
    snapshot.add(variable, "role needs", /length\(var\.(\w+)\)/.exec(source("create_role"))?.[1] ?? null);
    snapshot.add(variable, "role annotations", stringsIn(call.set_irsa_names ?? []));
  }
  for (const [, name = "", value = ""] of source("set").matchAll(/\bname\s*=\s*"([^"$]+)"\s*value\s*=\s*(.+)/g)) {
    snapshot.add(`set by ${variable}`, name, settingOf(value.trim()));
  }
}

/** The expression's source, with each local replaced by its own. */
function expanded(expression: Json | undefined, locals: ReadonlyMap<string, Json>): string {
  if (Array.isArray(expression)) {
    const lines = entriesAt(expression).map(([key, value]) => `${key} = ${expanded(value, locals)}`);
    return `${lines.join("\n")}\n`;
  }
  if (typeof expression !== "string") return expression === undefined ? "" : JSON.stringify(expression);
  if (!expression.startsWith("${")) return JSON.stringify(expression);
  return sourceOf(expression).replace(/\blocal\.(\w+)/g, (_, name: string) => expanded(locals.get(name), locals));
}

/** A literal, `[key of the chart's variable, default]`, or null for anything else. */
function settingOf(source: string): Json {
  const [, key, fallback = ""] = /^try\(var\.\w+\.(\w+), "([^"$]*)"\)$/.exec(source) ?? [];
  if (key !== undefined) return [key, fallback];
  return /^(true|false|"[^"$]*")$/.test(source) ? (JSON.parse(source) as Json) : null;
}
