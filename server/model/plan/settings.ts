import { fromJson } from "../../evaluate/build";
import { equals } from "../../evaluate/expression/equality";
import type { Field } from "../../evaluate/field";
import type { Conditions, Setting, State } from "../../facts/plan/rows";
import type { PublishedCall } from "../terraform/published";

/** What a call writes for a setting, with `key` for its `*`. */
export function fieldOf(call: PublishedCall, setting: Setting, key = ""): Field {
  return call.declaration.body.get(...setting.split(".").map((step) => (step === "*" ? key : step)));
}

/** The keys that a `*` in these settings stands for. With no `*` there is one, which is empty. */
export function keysFor(call: PublishedCall, settings: readonly Setting[]): string[] {
  const [input] = settings.find((setting) => setting.includes("*"))?.split(".") ?? [];
  if (input === undefined) return [""];
  const { value } = call.declaration.body.get(input);
  return value?.kind === "map" ? [...value.entries.keys()] : [];
}

export function meets(call: PublishedCall, conditions: Conditions, key?: string): boolean {
  return Object.entries(conditions).every(([setting, states]) => {
    const field = fieldOf(call, setting, key);
    return states
      .split("|")
      .some((state) => isIn(state as State, field) || (state === "unset" && isDefault(call, setting)));
  });
}

function isIn(state: State, field: Field): boolean {
  const { value } = field;
  if (state === "unset") return value === undefined;
  if (state !== "given") return field.string() === state;
  if (value?.kind === "list") return value.items.length > 0;
  return value?.kind === "map" ? value.entries.size > 0 : field.isSet === true && value?.kind !== "unknown";
}

function isDefault(call: PublishedCall, setting: Setting): boolean {
  const fallback = call.release?.defaultOf(setting);
  const { value } = call.declaration.body.get(setting);
  return fallback !== undefined && value !== undefined && equals(value, fromJson(fallback)) === true;
}
