import { printHcl } from "../../../edit/hcl/print";
import { OLD_DEFAULTS } from "../../../facts/renames/behaviour";
import { addBlocks, block, type Code, freshName, raw } from "../../../fixes/write";
import type { Move } from "../writing/move";
import { readsInstance, spliced } from "../writing/text";
import { reshape } from "./shapes";

const IRSA_ARGUMENTS = ["irsa_oidc_provider_arn", "irsa_namespace_service_accounts", "irsa_assume_role_condition_test"];

export function karpenterTo20(move: Move): void {
  const name = move.code("irsa_name") ?? spliced("KarpenterIRSA-", move.code("cluster_name") ?? "");
  const description = move.code("irsa_description") ?? "Karpenter IAM role for service account";
  const sharesRole = printHcl(move.code("iam_role_arn") ?? "").includes("managed_node_group");
  move.keep({
    ...OLD_DEFAULTS.karpenterOf19,
    // A change to any of these would replace the role or its policy.
    iam_role_name: name,
    iam_role_description: description,
    iam_policy_name: name,
    iam_policy_description: description,
    iam_policy_path: move.code("irsa_path"),
    // A node group's role has its access entry already.
    create_access_entry: sharesRole ? false : undefined,
  });
  move.drop("irsa_tag_key", "irsa_tag_values", "irsa_subnet_account_id", "enable_karpenter_instance_profile_creation");
  move.tell(
    "person",
    move.at(),
    "the controller's policy is now that of Karpenter 0.32, so run that version or a later one",
  );
  move.tell("replaces", move.at(), "the EventBridge rule for spot interruptions may be replaced");
}

export function karpenterTo21(move: Move): void {
  reshape(
    move,
    move.instances.map(({ call }) => call.declaration.body),
  );
  move.keep(OLD_DEFAULTS.karpenterOf20);
  if (move.flag("enable_v1_permissions", false) !== true)
    move.tell(
      "person",
      move.at(),
      "the controller's policy is now that of Karpenter 1.0, so run that version or a later one",
    );
  if (move.flag("enable_pod_identity", true) === true || move.flag("create_pod_identity_association", false) === false)
    move.drop("enable_pod_identity");
  const usesIrsa = move.flag("enable_irsa", false);
  if (usesIrsa === undefined)
    move.refuse(move.at("enable_irsa"), 'v21 has no "enable_irsa", and its value here varies or is unknown');
  if (usesIrsa) keepIrsa(move);
  move.drop("enable_v1_permissions", "enable_irsa", ...IRSA_ARGUMENTS);
}

/** v21 trusts only Pod Identity by itself, and takes further statements as documents. */
function keepIrsa(move: Move): void {
  const [provider, accounts = ["karpenter:karpenter"], test = "StringEquals"] = IRSA_ARGUMENTS.map((name) =>
    move.code(name),
  );
  if (provider === undefined || readsInstance([provider, accounts, test])) {
    move.refuse(move.at("enable_irsa"), "v21 has no IRSA settings; move the controller to Pod Identity first");
    return;
  }
  const issuer = raw(`replace(${printHcl(provider)}, "/^.*provider//", "")`);
  const condition = (claim: string, values: Code): ReturnType<typeof block> =>
    block("condition", [], { test, variable: spliced(issuer, `:${claim}`), values });
  const statement = block(
    "statement",
    [],
    { actions: ["sts:AssumeRoleWithWebIdentity"] },
    block("principals", [], { type: "Federated", identifiers: [provider] }),
    condition("sub", raw(`formatlist("system:serviceaccount:%s", ${printHcl(accounts)})`)),
    condition("aud", ["sts.amazonaws.com"]),
  );
  const { declaration } = move;
  const name = freshName(declaration.module, "data", "aws_iam_policy_document", `${declaration.name}_trust`);
  move.edit(
    addBlocks(declaration, block("data", ["aws_iam_policy_document", name], statement)),
    move.at(),
    "add a trust policy",
  );
  move.keep({ iam_role_source_assume_policy_documents: [raw(`data.aws_iam_policy_document.${name}.json`)] });
  move.tell(
    "person",
    move.at(),
    `v21 has no IRSA settings, so the trust is now in data.aws_iam_policy_document.${name}; upstream advises Pod Identity`,
  );
}
