import { derived, entry, mapValue, stringValue } from "../../../evaluate/build";
import { entriesOf } from "../../../evaluate/inspect";
import { concatenate, sameText, textOfValue } from "../../../evaluate/text";
import type { Entry, MapValue, Value } from "../../../evaluate/value";

/** What a generator gives the template for one Application. */
export type Parameters = MapValue;

/** A map of values that were written nowhere. What is undefined is left out. */
export function mapOf(members: Readonly<Record<string, Value | string | undefined>>): MapValue {
  return mapValue(
    Object.entries(members).flatMap(([key, value]) =>
      value === undefined ? [] : entry(key, typeof value === "string" ? stringValue(value) : value),
    ),
  );
}

/** Anything but a map may have any key. */
export function asParameters(value: Value | undefined): Parameters {
  if (value === undefined || value.kind === "null") return mapValue([]);
  return value.kind === "map" ? value : mapValue([], "object", [derived("parameters", value)]);
}

/** One level of strings, with keys such as `cluster.zones.0`. Selectors and the older templates read this form. */
export function flattened(parameters: Parameters): Parameters {
  const entries: Entry[] = [];
  const add = (key: Value, value: Value): void => {
    if (value.kind !== "map" && value.kind !== "list") return void entries.push({ key, value: asString(value) });
    if (value.kind === "list") value.items.forEach((item, index) => add(concatenate(key, `.${index}`), item));
    else for (const inner of entriesOf(value)) add(concatenate(key, ".", inner.key), inner.value);
    for (const rest of value.rest) entries.push({ key: concatenate(key, ".", rest), value: rest });
  };
  for (const { key, value } of entriesOf(parameters)) add(key, value);
  return mapValue(entries, "object", parameters.rest);
}

/** Both sets, merged map by map. Keys that are not known are taken to add to the known ones, not to replace them. */
export function combined(under: Parameters, over: Parameters): Parameters {
  const laid = [...over.entries].map(([name, { key, value, written }]) => {
    const other = under.entries.get(name)?.value;
    return { key, written, value: other?.kind === "map" && value.kind === "map" ? combined(other, value) : value };
  });
  return mapValue([...entriesOf(under), ...laid, ...over.loose], "object", [...under.rest, ...over.rest]);
}

/** What is known of the parameters when they may or may not be overridden. */
export function perhapsOverridden(base: Parameters, override: Parameters, kept: readonly string[] = []): Parameters {
  const names = new Set([...base.entries.keys(), ...override.entries.keys()]);
  const entries = [...names].map((name) => {
    const [own, other] = [base.entries.get(name), override.entries.get(name)?.value ?? override.rest[0]];
    if (own && (other === undefined || kept.includes(name) || sameText(own.value, other))) return own;
    if (own?.value.kind === "map" && other?.kind === "map") return entry(name, perhapsOverridden(own.value, other));
    return entry(name, derived("override", base, stringValue(name)));
  });
  return mapValue([...entries, ...base.loose, ...override.loose], "object", [...base.rest, ...override.rest]);
}

/** A name made fit for DNS, as in `basenameNormalized`. */
export function normalized(name: Value): Value {
  const text = textOfValue(name);
  if (text === undefined) return derived("normalize", name);
  const fit = text
    .toLowerCase()
    .replace(/[^-a-z\d.]/g, "-")
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, "");
  return fit === text ? name : stringValue(fit);
}

function asString(value: Value): Value {
  if (value.kind === "number" || value.kind === "bool")
    return { kind: "string", value: String(value.value), origin: value.origin };
  return value.kind === "null" ? stringValue("<nil>") : value;
}
