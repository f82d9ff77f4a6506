import { EXTERNAL_DNS } from "../../../facts/components";
import { CREATE_VOLUME, ROUTE53_READS, ROUTE53_TAG_READS, ROUTE53_WRITE } from "../../../facts/policies";
import { block, call, type Code, type Fields } from "../../write";
import type { BlockCode } from "../../../edit/code";

/** What a fix grants to a component. */
export interface Rights {
  /** The component, which also names new blocks. */
  readonly component: string;
  /** A role that allows this action was made for the job. */
  readonly action: string;
  /** Statements, or the ARN of a policy that AWS manages. */
  readonly policy: readonly Fields[] | string;
}

export const EBS_CSI_RIGHTS: Rights = {
  component: "aws-ebs-csi-driver",
  action: CREATE_VOLUME,
  policy: "arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy",
};

export const EVERY_ZONE = [zoneArn("*")];

export function zoneArn(id: string): string {
  return `arn:aws:route53:::hostedzone/${id}`;
}

export function route53Rights(zoneArns: Code = EVERY_ZONE): Rights {
  return {
    component: EXTERNAL_DNS,
    action: ROUTE53_WRITE,
    policy: [allow([ROUTE53_WRITE], zoneArns), readZones()],
  };
}

/** For a role that may change records already, in the zones that its owner chose. */
export function route53ReadRights(): Rights {
  return { ...route53Rights(), policy: [readZones()] };
}

function readZones(): Fields {
  return allow([...ROUTE53_READS, ...ROUTE53_TAG_READS], ["*"]);
}

export function allow(actions: readonly string[], resources: Code): Fields {
  return { Effect: "Allow", Action: actions, Resource: resources };
}

export function policyDocument(statements: readonly Fields[]): Code {
  return call("jsonencode", { Version: "2012-10-17", Statement: statements });
}

export function policyResourceType({ policy }: Rights): string {
  return typeof policy === "string" ? "aws_iam_role_policy_attachment" : "aws_iam_role_policy";
}

/** The resource that gives the rights to a role. */
export function policyResource(rights: Rights, label: string, role: Code): BlockCode {
  const { component, policy } = rights;
  const sections =
    typeof policy === "string"
      ? [{ role, policy_arn: policy }]
      : [{ name_prefix: `${component}-`, role }, { policy: policyDocument(policy) }];
  return block("resource", [policyResourceType(rights), label], ...sections);
}
