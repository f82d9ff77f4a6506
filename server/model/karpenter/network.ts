import type { Field } from "../../evaluate/field";
import { and, PartialList, type Truth } from "../../evaluate/truth";
import { isStandIn } from "../../schema/mismatch";
import { matchesTerm } from "../kubernetes/karpenter";
import type { KubernetesObject } from "../kubernetes/objects";
import { matchesTags, textOfTag } from "../network/look-ups";
import { allSecurityGroupsOf, groupsNamedBy, groupTag, type SecurityGroup } from "../network/security-groups";
import { allSubnetsOf, type Subnet, subnetsNamedBy, subnetTag, vpcOf } from "../network/subnets";
import { cached } from "../stack";
import { foreignCallsOf } from "../terraform/foreign";

/** The security groups that the nodes of a class carry. */
export const groupsOfClass = cached((nodeClass: KubernetesObject): PartialList<SecurityGroup> => {
  const { cluster } = nodeClass;
  if (!cluster) return PartialList.unknown();
  const { stack } = cluster;
  return selectedBy(nodeClass, "securityGroup", {
    byId: (id) => groupsNamedBy(stack, id),
    byTags: (tags) => allSecurityGroupsOf(stack).filter((group) => groupHas(group, tags)),
  });
});

/** The subnets that the nodes of a class may start in. */
export const subnetsOfClass = cached((nodeClass: KubernetesObject): PartialList<Subnet> => {
  const { cluster } = nodeClass;
  if (!cluster || !vpcOf(cluster)) return PartialList.unknown();
  const { stack } = cluster;
  return selectedBy(nodeClass, "subnet", {
    byId: (id) => subnetsNamedBy(stack, id),
    byTags: (tags) => allSubnetsOf(stack).filter((subnet) => subnetHas(subnet, tags)),
  });
});

interface Finders<T> {
  byId(id: Field): PartialList<T>;
  byTags(tags: Field): PartialList<T>;
}

/** A term that finds nothing in the files is taken to find something outside them. */
function selectedBy<T>(nodeClass: KubernetesObject, things: string, finders: Finders<T>): PartialList<T> {
  const terms = nodeClass.at(["spec", `${things}SelectorTerms`]).items();
  const older = nodeClass.at(["spec", `${things}Selector`]).items();
  const some = (found: PartialList<T>): PartialList<T> => (found.items.length > 0 ? found : PartialList.unknown());
  const { items, isComplete } = PartialList.concat([
    terms.flatMap((term) => {
      if (!term.get("id").isAbsent) return some(finders.byId(term.get("id")));
      return term.get("tags").isAbsent ? PartialList.unknown<T>() : some(finders.byTags(term.get("tags")));
    }),
    older.flatMap((tags) => some(finders.byTags(tags))),
  ]);
  const foreign = nodeClass.cluster ? foreignCallsOf(nodeClass.cluster.stack) : [];
  const mayHaveMore = foreign.some(({ source }) => /subnet(?![-_]router)|security|karpenter/i.test(source));
  return new PartialList([...new Set(items)], isComplete && items.length > 0 && !mayHaveMore);
}

/** EKS puts this tag on the group that it makes, and no one else may. */
const PRIMARY_TAG = "aws:eks:cluster-name";

function groupHas(group: SecurityGroup, tags: Field): Truth {
  const name = tags.get(PRIMARY_TAG).value;
  if (!name) return matchesTerm(tags, (key) => groupTag(group, key));
  return and(group.origin === "primary", group.cluster?.name.is(name), tags.entries().items.length === 1 || undefined);
}

/** A subnet's `Name` is known, so it can be matched with a pattern. */
function subnetHas(subnet: Subnet, tags: Field): Truth {
  const patterns = tags.entries().map((tag) => {
    const [key, pattern] = [tag.name, tag.string()];
    return key === undefined || pattern === undefined || isStandIn(pattern) ? undefined : { key, patterns: [pattern] };
  });
  if (!patterns.isComplete) return matchesTerm(tags, (key) => subnetTag(subnet, key));
  return matchesTags(patterns, (key) => textOfTag(subnetTag(subnet, key)));
}
