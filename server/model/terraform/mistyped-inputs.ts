import type { Field } from "../../evaluate/field";
import { type InputType, moduleRelease } from "../../facts/modules";
import type { ModuleRelease } from "../../facts/modules/release";
import { inputsOf } from "../../sources/known-modules";
import { membersOf } from "../clusters/node-groups";
import type { PublishedCall } from "./published";

export type Shape = "scalar" | "list" | "map";

/** A value in a module's input that Terraform cannot convert to the type that is declared for it. */
export type MistypedInput = { readonly field: Field; readonly input: string } & (
  { readonly kind: "shape"; readonly wanted: Shape } | { readonly kind: "missing"; readonly key: string }
);

/** Before v21 the EKS module leaves these maps untyped, and hands each entry's keys to a submodule that has types. */
const SUBMODULES: Readonly<Record<string, string>> = {
  eks_managed_node_groups: "eks-managed-node-group",
  eks_managed_node_group_defaults: "eks-managed-node-group",
  self_managed_node_groups: "self-managed-node-group",
  self_managed_node_group_defaults: "self-managed-node-group",
  fargate_profiles: "fargate-profile",
};

const HANDED_ON = ["instance_types", "instance_type", "subnet_ids", "labels", "tags", "iam_role_additional_policies"];

export function mistypedInputsOf({ release, declaration, identity }: PublishedCall): MistypedInput[] {
  // Terragrunt passes its inputs as text, which Terraform parses by the variable's type.
  if (!release || identity.fork || declaration.block.isImplied) return [];
  return inputsOf(declaration).flatMap((field) => {
    const input = field.name ?? "";
    const type = release.typeOf(input);
    return type === "any" ? withinUntyped(release, field, input) : type ? against(type, field, input) : [];
  });
}

function withinUntyped(release: ModuleRelease, field: Field, input: string): MistypedInput[] {
  if (release.family !== "eks" || release.major < 18) return [];
  if (input === "cluster_addons")
    return field.entries().items.flatMap((addon) => against("string", addon.get("configuration_values"), input));
  const submodule = SUBMODULES[input];
  const receiver = submodule === undefined ? undefined : moduleRelease("eks", submodule, release.version);
  const entries = input.endsWith("_defaults") ? [field] : membersOf(field).items;
  return entries.flatMap((entry) =>
    HANDED_ON.flatMap((key) => against(receiver?.typeOf(key) ?? "any", entry.get(key), input)),
  );
}

function against(type: InputType, field: Field, input: string): MistypedInput[] {
  const given = shapeOf(field);
  if (type === "any" || !given || field.isSet === false) return [];
  const wanted = typeof type === "string" ? "scalar" : "list" in type ? "list" : "map";
  if (given !== wanted)
    return given !== "scalar" && membersOf(field).isEmpty !== false ? [] : [{ kind: "shape", field, input, wanted }];
  if (typeof type === "string") return [];
  if (!("object" in type)) {
    const inner = "list" in type ? type.list : type.map;
    // `reference-wrong-kind` reports a list in a list of ids.
    return "list" in type && inner === "string"
      ? []
      : membersOf(field).items.flatMap((each) => against(inner, each, input));
  }
  return [
    ...(type.required ?? []).flatMap((key) =>
      field.get(key).value ? [] : { kind: "missing" as const, field, input, key },
    ),
    ...field.entries().items.flatMap((entry) => {
      const { name = "" } = entry;
      return against((Object.hasOwn(type.object, name) && type.object[name]) || "any", entry, input);
    }),
  ];
}

export function shapeOf({ value }: Field): Shape | undefined {
  if (!value || value.kind === "null" || value.kind === "unknown") return undefined;
  return value.kind === "list" || value.kind === "map" ? value.kind : "scalar";
}
