import type { Field } from "../../evaluate/field";
import { lazy } from "../../evaluate/lazy";
import type { Declaration } from "../../evaluate/module";
import { concatenate, sameText, segmentsOf, sketch } from "../../evaluate/text";
import { PartialList, type Truth } from "../../evaluate/truth";
import type { Reference, Value } from "../../evaluate/value";
import { cloudposseRolesOf } from "../cloudposse/roles";
import { eksctlRolesOf } from "../eksctl/roles";
import { cached, type Stack, subjectOf } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { targetsOf } from "../terraform/targets";
import { blueprintsRolesOf } from "./blueprints-roles";
import { lablabsRolesOf } from "./lablabs/role";
import { moduleRolesOf, roleName } from "./module-roles";
import { autoNodeRolesOf, groupRolesOf, karpenterNodeRolesOf } from "./node-roles";
import { isLike, startOf } from "./patterns";
import { policiesNamedBy, writtenPolicy } from "./policies";
import type { Role } from "./role";
import { statementsOf } from "./statements";
import { trustIn } from "./trust";

export type { Role } from "./role";

export const rolesOf = cached((stack: Stack): readonly Role[] => [
  ...resourcesOf(stack, "aws_iam_role").items.map((resource) => resourceRole(stack, resource)),
  ...moduleRolesOf(stack),
  ...blueprintsRolesOf(stack),
  ...lablabsRolesOf(stack),
  ...cloudposseRolesOf(stack),
  ...eksctlRolesOf(stack),
  ...groupRolesOf(stack),
  ...karpenterNodeRolesOf(stack),
  ...autoNodeRolesOf(stack),
]);

/** The role in the files that a field names: by reference, by its exact name, or by an ARN that ends in that name. */
export function roleNamedBy(stack: Stack, field: Field): Role | undefined {
  const roles = rolesNamedBy(stack, field);
  return roles.length === 1 ? roles[0] : undefined;
}

export function rolesNamedBy(stack: Stack, field: Field): Role[] {
  const roles = rolesOf(stack);
  const name = nameIn(field);
  if (!name) return [];
  const references = [...targetsOf(field), ...targetsOf(field.holding(name))];
  const referred = roles.filter((role) => references.some((reference) => isReferenceTo(role, reference)));
  return referred.length > 0 ? referred : roles.filter((role) => sameText(role.name, name));
}

/** Whether an ARN, which may have wildcards, covers the role that another field names. */
export function isSameRole(stack: Stack, arn: Field, other: Field): Truth {
  const roles = [arn, other].map((field) => roleNamedBy(stack, field));
  if (roles[0] && roles[1]) return roles[0] === roles[1];

  const [pattern, name] = [roles[0]?.name ?? nameIn(arn), roles[1]?.name ?? nameIn(other)];
  if (!pattern || !name || sketch(pattern).startsWith("arn:")) return undefined;
  return /[*?]/.test(sketch(pattern)) ? isLike(pattern, name) : sameText(pattern, name);
}

/** Whether a field surely holds an ARN, and not a name. */
export function isRoleArn({ value, reference }: Field): boolean {
  const isOutput =
    reference !== undefined && (reference.target.type === "aws_iam_role" || reference.target.kind === "module");
  return (
    (value !== undefined && startOf(value).startsWith("arn:")) ||
    (isOutput && /(^|_)arn$/.test(String(reference.path.at(-1))))
  );
}

export function isReferenceTo({ declaration, paths }: Role, { target, path }: Reference): boolean {
  return (
    target === declaration && paths.some((start) => start.every((step, index) => String(path[index]) === String(step)))
  );
}

/** The name of the role that a field means, as far as it is known. */
export function nameIn({ value, reference }: Field): Value | undefined {
  if (reference?.target.kind === "data" && reference.target.type === "aws_iam_role") {
    return reference.target.body.get("name").value;
  }
  if (!value || value.kind === "null") return undefined;
  const segments = segmentsOf(value);
  const index = segments.findLastIndex((segment) => typeof segment === "string" && segment.includes("/"));
  const last = segments[index];
  if (typeof last !== "string") return value;
  const tail = [last.slice(last.lastIndexOf("/") + 1), ...segments.slice(index + 1)].filter((part) => part !== "");
  return tail.length === 1 && typeof tail[0] === "object" ? tail[0] : concatenate(...tail);
}

function resourceRole(stack: Stack, declaration: Declaration): Role {
  const { body, address } = declaration;
  const inline = (): PartialList<Field> => body.get("inline_policy").items();
  return {
    ...subjectOf(declaration),
    declaration,
    name: roleName(body.get("name").or(body.get("name_prefix")), body.get("name").isAbsent),
    paths: [[]],
    attributes: { arn: ["arn"], name: ["name"] },
    trust: lazy(() => trustIn(statementsOf(body.get("assume_role_policy")))),
    boundary: lazy(() => policiesNamedBy(stack, body.get("permissions_boundary")).items[0]),
    ownPolicies: () =>
      PartialList.concat([
        inline().map((own) =>
          writtenPolicy(`an inline policy of ${address}`, own.place, statementsOf(own.get("policy"))),
        ),
        policiesNamedBy(stack, body.get("managed_policy_arns")),
      ]),
  };
}

/** Unknown unless the field names a role in the files. */
export function namesRole(stack: Stack, field: Field, role: Role): Truth {
  const named = roleNamedBy(stack, field);
  return named && named === role;
}
