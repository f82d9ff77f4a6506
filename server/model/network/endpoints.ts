import type { Field } from "../../evaluate/field";
import { sketch } from "../../evaluate/text";
import { PartialList, type Truth } from "../../evaluate/truth";
import { cached } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import { foreignCallsOf } from "../terraform/foreign";
import { publishedCallsOf } from "../terraform/published";
import { type Vpc, vpcNamedBy } from "./vpcs";

/** Whether the VPC has an endpoint for a service such as `ecr.api`. */
export function hasEndpoint(vpc: Vpc, service: string): Truth {
  // Before v3 the vpc module made endpoints itself.
  if (vpc.call?.argument(`enable_${service.replace(".", "_")}_endpoint`).bool(false)) return true;
  return servicesOf(vpc).some((name) => name === service || name.endsWith(`.${service}`));
}

const servicesOf = cached((vpc: Vpc): PartialList<string> => {
  const { stack } = vpc;
  const mayBeHere = (body: Field): boolean => (vpcNamedBy(stack, body.get("vpc_id")) ?? vpc) === vpc;
  const resources = resourcesOf(stack, "aws_vpc_endpoint").map(({ body }) => body);
  const calls = publishedCallsOf(stack, "vpc", "vpc-endpoints").map(({ declaration }) => declaration.body);
  const entries = calls.filter(mayBeHere).flatMap((body) => body.get("endpoints").entries());
  const mayHaveMore = foreignCallsOf(stack).some(({ source }) => /endpoint|privatelink/i.test(source));
  return PartialList.concat([resources.filter(mayBeHere), entries, new PartialList<Field>([], !mayHaveMore)]).map(
    serviceOf,
  );
});

function serviceOf(endpoint: Field): string | undefined {
  const name = endpoint.get("service").or(endpoint.get("service_name"));
  const lookUp = name.reference?.target.type === "aws_vpc_endpoint_service" ? name.reference.target.body : undefined;
  const { value } = lookUp?.get("service").or(lookUp.get("service_name")) ?? name;
  const text = value && sketch(value);
  return text?.endsWith("…") ? undefined : text;
}
