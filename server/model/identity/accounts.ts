import { basename, dirname, join } from "node:path/posix";
import { stringValue, unknown } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import { isUnreadable } from "../../evaluate/files";
import { sameText, sketch } from "../../evaluate/text";
import { and, type PartialList, type Truth } from "../../evaluate/truth";
import type { Value } from "../../evaluate/value";
import { ROLE_ANNOTATION } from "../../facts/components";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { cached, type Stack } from "../stack";
import type { AccountName } from "./trust";

/** A service account that is written as a manifest or a resource. */
export interface ServiceAccount extends AccountName {
  readonly object: KubernetesObject;
  readonly roleArn: Field;
}

export const serviceAccountsOf = cached((stack: Stack): PartialList<ServiceAccount> =>
  objectsOf(stack, "ServiceAccount").map((object) => {
    const roleArn = object.annotations.get(ROLE_ANNOTATION);
    if (mayBeKustomized(stack, object)) return { object, roleArn, namespace: unknown(), name: unknown() };
    // Whatever applies a manifest may choose its namespace.
    const namespace = valueOr(object.namespace, object.isTyped ? stringValue("default") : unknown());
    return { object, roleArn, namespace, name: valueOr(object.name, unknown()) };
  }),
);

export function isSameAccount(one: AccountName, other: AccountName): Truth {
  return and(sameText(one.namespace, other.namespace), sameText(one.name, other.name));
}

/** `namespace:name`, or as much of it as is known. */
export function accountLabel(account: AccountName): string {
  const [namespace, name] = [sketch(account.namespace), sketch(account.name)];
  if (name === "…") return namespace === "…" ? "a service account" : `a service account in "${namespace}"`;
  return namespace === "…" ? `the service account "${name}"` : `${namespace}:${name}`;
}

export function valueOr(field: Field, fallback: Value): Value {
  return field.isSet === false ? fallback : (field.value ?? fallback);
}

/** Kustomize moves and renames what a kustomization lists, and what an overlay takes from a base. */
function mayBeKustomized({ root }: Stack, { declaration, place }: KubernetesObject): boolean {
  const directory = dirname(place.file.path);
  const files = declaration
    ? []
    : ["yaml", "yml"].map((end) => root.files.read(join(directory, `kustomization.${end}`)));
  const isBase = [directory, dirname(directory)].some((path) => basename(path).startsWith("base"));
  return files.some((file) => !isUnreadable(file) && (isBase || /^name(space|Prefix|Suffix):/m.test(file.text)));
}
