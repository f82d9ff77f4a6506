import { AUTO_NODE_ACCESS } from "../../facts/iam/service-roles";
import type { AwsAuthWriter } from "../../model/access/aws-auth";
import type { AccessGap } from "../../model/access/node-access";
import type { Cluster } from "../../model/clusters/clusters";
import type { FargateProfile } from "../../model/clusters/fargate";
import type { Role } from "../../model/identity/role";
import { publishedCallOf } from "../../model/terraform/published";
import { partitionBeside } from "../terraform/partition";
import {
  addBlocks,
  append,
  block,
  correct,
  freshName,
  type Patch,
  raw,
  reach,
  referTo,
  template,
  together,
} from "../write";

const [ENTRY, ASSOCIATION] = ["aws_eks_access_entry", "aws_eks_access_policy_association"];

/** Gives a node role the access entry that its nodes need. */
export function admitNodes(cluster: Cluster, role: Role, gap: AccessGap, isAuto: boolean): Patch {
  const type = isAuto ? "EC2" : "EC2_LINUX";
  if (gap.kind === "type") return correct(gap.type, type);

  const { declaration, attributes } = role;
  const call = declaration && publishedCallOf(declaration);
  if (!isAuto && call?.has("create_access_entry")) return correct(call.argument("create_access_entry"), true);

  const namePath = cluster.pathOf("name");
  if (!declaration || !attributes || !cluster.declaration || !namePath) return undefined;
  const { module } = declaration;
  const [name, arn] = [reach(cluster.declaration, namePath, module), reach(declaration, attributes.arn, module)];
  if (!name || !arn) return undefined;

  const label = (resource: string): string => freshName(module, "resource", resource, "nodes");
  const entry = block("resource", [ENTRY, label(ENTRY)], { cluster_name: name.code, principal_arn: arn.code, type });
  if (!isAuto) return together(name.patch, addBlocks(declaration, entry));

  const isNew = gap.kind === "no-entry";
  const partition = partitionBeside(declaration);
  const association = block(
    "resource",
    [ASSOCIATION, label(ASSOCIATION)],
    {
      cluster_name: name.code,
      principal_arn: isNew ? raw(`${ENTRY}.${label(ENTRY)}.principal_arn`) : arn.code,
      policy_arn: template("arn:", partition.code, `:eks::aws:cluster-access-policy/${AUTO_NODE_ACCESS}`),
    },
    block("access_scope", [], { type: "cluster" }),
  );
  return together(name.patch, partition.patch, addBlocks(declaration, ...(isNew ? [entry] : []), association));
}

/** Adds the mapping that EKS writes for a Fargate profile's role, to a list that is written in Terraform. */
export function mapFargateRole({ roles, declaration: writer }: AwsAuthWriter, profile: FargateProfile): Patch {
  const { declaration, own } = profile;
  if (!writer || !declaration || roles.value?.origin?.syntax !== "hcl") return undefined;
  const entry = own.name === undefined ? [] : ["fargate_profiles", own.name];
  const path =
    declaration.kind === "resource" ? ["pod_execution_role_arn"] : [...entry, "fargate_profile_pod_execution_role_arn"];
  const rolearn = referTo(declaration, path, roles.place.module ?? writer.module);
  const groups = ["system:bootstrappers", "system:nodes", "system:node-proxier"];
  return rolearn && append(roles, { rolearn, username: "system:node:{{SessionName}}", groups });
}
