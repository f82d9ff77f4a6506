import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { serviceTypeOf, sharesNamespace } from "../kubernetes/backends";
import { type KubernetesObject, objectsOf } from "../kubernetes/objects";
import { isMentioned } from "../pitfalls/match";
import { cached, type Stack, subjectOf } from "../stack";
import { resourcesOf } from "../terraform/declarations";
import type { Defect } from "./defects";

/** A TargetGroupBinding, and what it joins as far as the files show it. */
export interface TargetBinding {
  readonly stack: Stack;
  readonly object: KubernetesObject;
  readonly spec: Field;
  readonly group?: Declaration;
  readonly service?: KubernetesObject;
}

const CLUSTER_TAG = "eks:eks-cluster-name";

/** Resources that register targets, and where each names the group. */
const FILLERS: Readonly<Record<string, (body: Field) => Field>> = {
  aws_ecs_service: (body) => body.get("load_balancer"),
  aws_lb_target_group_attachment: (body) => body.get("target_group_arn"),
  aws_alb_target_group_attachment: (body) => body.get("target_group_arn"),
};

export const targetBindingsOf = cached((stack: Stack): TargetBinding[] =>
  objectsOf(stack, "TargetGroupBinding")
    .items.filter(({ isPatch }) => !isPatch)
    .map((object) => {
      const spec = object.at(["spec"]);
      const name = spec.get("serviceRef", "name").value;
      const [service, ...others] = objectsOf(stack, "Service").items.filter(
        (each) => name && each.name.is(name) && sharesNamespace(each, object),
      );
      const isSure = others.length === 0 && service?.isPatch === false;
      return { stack, object, spec, group: targetGroupOf(stack, spec), service: isSure ? service : undefined };
    }),
);

export function defectsOfBinding(binding: TargetBinding): Defect[] {
  return [wrongTargetType, lacksNodePort, wrongServicePort, sharesGroup, lacksClusterTag].flatMap(
    (check) => check(binding) ?? [],
  );
}

/** By a reference, or by the name that is given or that stands in the ARN. */
function targetGroupOf(stack: Stack, spec: Field): Declaration | undefined {
  const arn = spec.get("targetGroupARN");
  const name = spec.get("targetGroupName").string() ?? /:targetgroup\/([\w-]+)\//.exec(arn.string() ?? "")?.[1];
  const sources = [...arn.sources, ...spec.get("targetGroupName").sources];
  const [only, ...others] = resourcesOf(stack, "aws_lb_target_group", "aws_alb_target_group").items.filter(
    (group) => sources.includes(group) || (name !== undefined && group.body.get("name").is(name)),
  );
  return others.length === 0 ? only : undefined;
}

function wrongTargetType({ spec, group, service }: TargetBinding): Defect | undefined {
  const [field, theirs] = [spec.get("targetType"), group?.body.get("target_type")];
  const [own, type] = [field.string(), theirs?.string("instance")];
  if (!group || !theirs || own === undefined || type === undefined || own === type || !/^(ip|instance)$/.test(own))
    return undefined;
  const suitsService =
    type === "ip" || (type === "instance" && service !== undefined && serviceTypeOf(service) !== "ClusterIP");
  return {
    field,
    isRefused: true,
    problem: `registers ${own} targets, while ${group.address} takes ${type} targets${theirs.isAbsent ? " by default" : ""}, so it stays empty`,
    sign: "is not valid",
    cure: suitsService ? { field, to: type } : { field: theirs, to: own },
  };
}

function lacksNodePort({ spec, group, service }: TargetBinding): Defect | undefined {
  const [field, theirs] = [spec.get("targetType"), group?.body.get("target_type")];
  const types = [field.string("instance"), theirs ? theirs.string("instance") : field.string()];
  if (!service || serviceTypeOf(service) !== "ClusterIP" || types.some((type) => type !== "instance")) return undefined;
  return {
    field: field.or(spec.get("serviceRef")),
    isRefused: true,
    problem: `registers the nodes, and ${service.label} is a ClusterIP, which has no node port, so the target group stays empty`,
    sign: "service type must be either",
  };
}

function wrongServicePort({ spec, service }: TargetBinding): Defect | undefined {
  const field = spec.get("serviceRef", "port");
  const [wanted, ports] = [field.string(), service?.at(["spec", "ports"]).items()];
  const key = field.number() === undefined ? "name" : "port";
  if (!service || !ports || wanted === undefined || ports.some((port) => port.get(key).is(wanted)) !== false)
    return undefined;
  const only = ports.items.length === 1 ? ports.items[0]?.get("port").number() : undefined;
  return {
    field,
    isRefused: true,
    problem: `names the port ${wanted}, which ${service.label} does not have, so the target group stays empty`,
    sign: "unable to find port",
    cure: only === undefined ? undefined : { field, to: only },
  };
}

/** The controller removes every target that is not its own. */
function sharesGroup({ stack, object, spec, group }: TargetBinding): Defect | undefined {
  const field = spec.get("multiClusterTargetGroup");
  if (!group || field.bool(false) !== false) return undefined;
  const fillers = Object.entries(FILLERS).flatMap(([type, read]) =>
    resourcesOf(stack, type)
      .items.filter((each) => each.isCertain && read(each.body).sources.includes(group))
      .map(subjectOf),
  );
  const rivals = targetBindingsOf(stack).filter(
    (each) => each.group === group && each.object !== object && !each.object.name.is(object.name.value ?? ""),
  );
  const [other] = [...fillers, ...rivals.map((each) => each.object)];
  if (!other) return undefined;
  return {
    field: spec.get("targetGroupARN").or(spec.get("targetGroupName")),
    problem: `has the controller remove the targets that ${other.label} puts into ${group.address}, unless it has multiClusterTargetGroup`,
    sign: "is already bound to",
    cure: { field, to: true },
  };
}

/** The cluster's role may change only the target groups that carry its name. */
function lacksClusterTag({ stack, object, spec, group }: TargetBinding): Defect | undefined {
  const tag = group?.body.get("tags", CLUSTER_TAG);
  const name = object.cluster?.name.string();
  if (!group || !tag?.isAbsent || !object.apiVersion.string()?.startsWith("eks.amazonaws.com/")) return undefined;
  if (isMentioned({ stack, subject: object }, /default_tags[^]{0,600}eks:eks-cluster-name|aws_ec2_tag|RegisterTargets/))
    return undefined;
  return {
    field: spec.get("targetGroupARN").or(spec.get("targetGroupName")),
    problem: `registers no target, because Auto Mode may change ${group.address} only if it has the tag ${CLUSTER_TAG}`,
    sign: "elasticloadbalancing:RegisterTargets",
    cure: name === undefined ? undefined : { field: tag, to: name },
  };
}
