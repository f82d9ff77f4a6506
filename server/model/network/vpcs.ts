import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { cached, type Stack, type Subject, subjectOf } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { type PublishedCall, publishedCallsOf } from "../terraform/published";

/** A call of the vpc module, or an `aws_vpc`. */
export interface Vpc extends Subject {
  readonly stack: Stack;
  readonly declaration: Declaration;
  readonly call?: PublishedCall;
  readonly cidr: Field;
}

export const vpcsOf = cached((stack: Stack): Vpc[] => [
  ...publishedCallsOf(stack, "vpc").items.map((call) => {
    const { declaration } = call;
    return { ...subjectOf(declaration), stack, declaration, call, cidr: declaration.body.get("cidr") };
  }),
  ...resourcesOf(stack, "aws_vpc").items.map((declaration) => {
    return { ...subjectOf(declaration), stack, declaration, cidr: declaration.body.get("cidr_block") };
  }),
]);

export function vpcNamedBy(stack: Stack, id: Field): Vpc | undefined {
  return vpcsOf(stack).find(({ declaration }) => declaration === id.reference?.target);
}
