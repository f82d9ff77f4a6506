import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { sketch } from "../../evaluate/text";
import { targetsOf } from "../terraform/targets";
import type { AwsAuthWriter } from "./aws-auth";

/** A `rolearn` with a path, whose role is not also listed without it. */
export interface PathedRole {
  readonly arn: Field;
  readonly name: string;
  /** The path as the ARN spells it out. Missing where the ARN is read from a role. */
  readonly written?: string;
}

export function pathedRolesOf({ roles }: AwsAuthWriter): PathedRole[] {
  const arns = roles.items().map((role) => role.get("rolearn")).items;
  const textOf = ({ value }: Field): string => (value ? sketch(value) : "");
  return arns.flatMap((arn): PathedRole[] => {
    const [, head = "", written, name = ""] = /^(.*:role\/)(.+\/)([^/]+)$/.exec(textOf(arn)) ?? [];
    if (written !== undefined) return arns.map(textOf).includes(head + name) ? [] : [{ arn, name, written }];
    const role = roleWithPath(arn);
    const ownName = role?.body.get("name").string();
    const isListedAgain = (other: Field): boolean =>
      other !== arn &&
      (other.sources.some((source) => source === role) || (!!ownName && textOf(other).endsWith(`:role/${ownName}`)));
    return role && !arns.some(isListedAgain) ? [{ arn, name: role.address }] : [];
  });
}

/** The role, or the search for roles, that the ARN is read from unchanged. */
function roleWithPath(arn: Field): Declaration | undefined {
  const { items, isComplete } = targetsOf(arn);
  const [{ target, path } = { target: undefined, path: [] }, ...others] = items;
  if (!target || !isComplete || others.length > 0 || !/^arns?$/.test(String(path[0]))) return undefined;
  // Every role of IAM Identity Center has a path.
  const { value: sought } = target.body.get("name_regex").or(target.body.get("name"));
  if (target.kind === "data" && sought && /^\W*AWSReservedSSO_/.test(sketch(sought))) return target;
  const argument = { aws_iam_role: "path", aws_iam_roles: "path_prefix" }[target.type];
  return argument && /^\/.+/.test(target.body.get(argument).string() ?? "") ? target : undefined;
}
