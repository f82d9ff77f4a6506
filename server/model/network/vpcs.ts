import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { concept, type Deployment, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";

/** A call of the vpc module, or an `aws_vpc`. */
export interface Vpc extends Subject {
  readonly deployment: Deployment;
  readonly declaration: Declaration;
  readonly call?: PublishedCall;
  readonly cidr: Field;
}

export const vpcsOf = concept((deployment: Deployment): Vpc[] => [
  ...publishedCallsOf(deployment, "vpc").items.map((call) => {
    const { declaration } = call;
    return { ...subjectOf(declaration), deployment, declaration, call, cidr: declaration.body.get("cidr") };
  }),
  ...resourcesOf(deployment, "aws_vpc").items.map((declaration) => {
    return { ...subjectOf(declaration), deployment, declaration, cidr: declaration.body.get("cidr_block") };
  }),
]);

export function vpcNamedBy(deployment: Deployment, id: Field): Vpc | undefined {
  return vpcsOf(deployment).find(({ declaration }) => declaration === id.reference?.target);
}
