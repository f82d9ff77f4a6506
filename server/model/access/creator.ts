import { boolValue, stringValue } from "../../evaluate/build";
import type { Field } from "../../evaluate/field";
import type { Cluster } from "../clusters/clusters";
import { providerFor } from "../terraform/providers";

/** Holds whether the identity that makes the cluster becomes its administrator, which it did unasked before v20. */
export function creatorAccessOf({ call, declaration: { body } }: Cluster): Field {
  if (call) return withDefault(call.setting("enable_cluster_creator_admin_permissions"), true);
  // The provider sends false for a block that leaves the flag out, and EKS assumes true when there is no block.
  const access = body.block("access_config");
  return withDefault(access.get("bootstrap_cluster_creator_admin_permissions"), access.isAbsent);
}

export function authenticationModeOf({ call, declaration }: Cluster): Field {
  const mode =
    call?.setting("authentication_mode") ?? declaration.body.block("access_config").get("authentication_mode");
  return withDefault(mode, "CONFIG_MAP");
}

/** Whether the files prove that an ARN is that of the identity that runs Terraform. */
export function isCaller(principal: Field, cluster: Cluster): boolean {
  const { target, path } = principal.reference ?? {};
  if (target?.type === "aws_caller_identity" && path?.[0] === "arn") return true;
  if (target?.type === "aws_iam_session_context" && path?.[0] === "issuer_arn")
    return isCaller(target.body.get("arn"), cluster);
  const assumed = providerFor(cluster.declaration, "aws").block?.body.get("assume_role").items().items.at(-1);
  const role = assumed?.get("role_arn");
  return role?.isSet !== false && role?.value !== undefined && principal.is(role.value) === true;
}

function withDefault(field: Field, fallback: string | boolean): Field {
  return field.isAbsent
    ? field.holding(typeof fallback === "string" ? stringValue(fallback) : boolValue(fallback))
    : field;
}
