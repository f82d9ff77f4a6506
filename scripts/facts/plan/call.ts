import type { InputType } from "../../../server/facts/modules/input-type";
import type { Setting, State } from "../../../server/facts/plan/rows";
import { type Input, MAP_OF_OBJECTS } from "./sites";

/** What an experiment gives each setting: a state, a value that the files do not show, or an expression. */
export type Choices = ReadonlyMap<Setting, State | "hidden" | { readonly code: string }>;

/** A value of any type that is unknown until apply. */
export const LATE = "data.terraform_remote_state.late.outputs.value";
export const NEW = "terraform_data.new";
/** The key of the one entry in a map of objects. */
export const KEY = "main";

export const PRELUDE = `
variable "hidden" {}
resource "terraform_data" "new" {}
data "terraform_remote_state" "late" {
  backend    = "local"
  depends_on = [${NEW}]
}`;

/** The arguments of a module call, as lines of HCL. */
export function argumentsFor(choices: Choices, settings: ReadonlyMap<Setting, Input>): string {
  const codeOf = (setting: Setting): string | undefined => {
    const choice = choices.get(setting) ?? "unset";
    if (typeof choice === "object") return choice.code;
    if (choice === "hidden") return "var.hidden";
    if (choice === "true" || choice === "false") return choice;
    const parts = [...choices.keys()].flatMap((each): [string, string][] => {
      const code = each.startsWith(`${setting}.`) ? codeOf(each) : undefined;
      return code === undefined ? [] : [[each.replace(/.*\./, ""), code]];
    });
    const type = settings.get(setting)?.type ?? "any";
    if (!MAP_OF_OBJECTS.test(setting))
      return parts.length > 0 ? objectOf("any", parts) : choice === "given" ? sampleOf(type) : undefined;
    return choice === "given" ? `{ ${KEY} = ${objectOf(elementOf(type), parts)} }` : undefined;
  };
  const inputs = new Set(Array.from(choices.keys(), (setting) => setting.replace(/\..*/, "")));
  return Array.from(inputs, (input) => [input, codeOf(input)])
    .flatMap(([input = "", code]) => (code === undefined ? [] : `${input} = ${code}\n`))
    .join("");
}

export function elementOf(type: InputType): InputType {
  return typeof type === "string" || "object" in type ? "any" : "list" in type ? type.list : type.map;
}

export function sampleOf(type: InputType): string {
  if (typeof type === "string") return type === "number" ? "1" : type === "bool" ? "true" : '"x"';
  if ("object" in type) return objectOf(type, []);
  return "list" in type ? `[${sampleOf(type.list)}]` : `{ ${KEY} = ${sampleOf(type.map)} }`;
}

function objectOf(type: InputType, parts: readonly [string, string][]): string {
  const required =
    typeof type === "object" && "object" in type
      ? (type.required ?? []).map((name): [string, string] => [name, sampleOf(type.object[name] ?? "any")])
      : [];
  return `{ ${Array.from(new Map([...required, ...parts]), ([name, code]) => `${name} = ${code}`).join(", ")} }`;
}
