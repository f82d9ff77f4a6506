import { addNetworkAddons, newAddonTakes } from "../../fixes/clusters/addons";
import { correct } from "../../fixes/write";
import { addonsOf } from "../../model/clusters/addons";
import { clustersOf } from "../../model/clusters/clusters";
import { hasOtherCni, startsWithCni } from "../../model/clusters/cni";
import { nodeGroupsOf } from "../../model/clusters/node-groups";
import { sizesOf } from "../../model/clusters/node-settings";
import { eksExample } from "../examples";
import { suppliedByGuess } from "../guessed";
import { defineRule } from "../rule";

const cluster = (cni: string): string =>
  eksExample(
    21,
    `
    kubernetes_version = "1.35"

    addons = {
      coredns    = {}
      kube-proxy = {}
      vpc-cni    = ${cni}
    }

    eks_managed_node_groups = {
      main = {}
    }`,
  );

export const vpcCniNotBeforeCompute = defineRule({
  id: "vpc-cni-not-before-compute",
  severity: "error",
  page: () => ({
    summary: "The nodes wait for a network plugin that is installed only after them, or not at all.",
    why: `From v21 the EKS module starts a cluster with no CNI. Its ordinary add-ons wait for the node groups, and a managed node
      group waits for nodes that are ready, which needs a CNI. With no \`vpc-cni\` at all the finding is a warning.`,
    exceptions: `Silent in Auto Mode, with no managed nodes, with a separate \`aws_eks_addon\`, and beside Cilium or Calico.
      A cluster that was upgraded from v20 already has a CNI and keeps working.`,
    symptoms: [
      {
        example: "NodeCreationFailure: Unhealthy nodes in the kubernetes cluster",
        pattern: /Unhealthy nodes in the kubernetes cluster/i,
        cause: "usual",
      },
      {
        example: "NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized",
        pattern: /cni plugin not initialized/i,
        cause: "usual",
      },
      {
        example: "NodeCreationFailure: Instances failed to join the kubernetes cluster",
        pattern: /Instances failed to join/i,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "Check that the `aws-node` pods run, and that the nodes' role or their own has `AmazonEKS_CNI_Policy`.",
    examples: { bad: cluster("{}"), good: cluster("{ before_compute = true }") },
    references: ["https://github.com/terraform-aws-modules/terraform-aws-eks/blob/master/docs/UPGRADE-21.0.md"],
  }),
  fixes: {
    "cni-before-compute": {
      safety: "unsafe",
      description:
        "Sets `before_compute`, or adds the add-on, with CoreDNS and kube-proxy where those are missing too. On a running cluster Terraform replaces the add-on, as its address changes.",
    },
  },
  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      if (startsWithCni(cluster) !== false || cluster.isAutoMode !== false) continue;
      const cnis = addonsOf(cluster).filter(({ name }) => name === "vpc-cni");
      const [cni] = cnis.items;
      const isLate =
        cni && cni.call === cluster.call && cni.call && cni.setting("before_compute").bool(false) === false;
      if (cni ? !isLate : !cnis.isComplete) continue;
      // The module's add-ons wait only for its own groups.
      const nodes = nodeGroupsOf(cluster).items.find(
        (each) => each.isManaged && (!cni || each.form === "entry") && sizesOf(each)?.desired.count !== 0,
      );
      if (!nodes || hasOtherCni(stack) !== false) continue;
      const early = newAddonTakes(cluster, "before_compute") ? { before_compute: true } : {};
      yield (
        suppliedByGuess(cluster, "a CNI") ?? {
          subject: cluster,
          at: cni?.place ?? cluster.call?.argument("addons").keyPlace ?? cluster.place,
          severity: cni ? "error" : "warning",
          firstApplyOnly: true,
          message: cni
            ? `vpc-cni is installed after ${nodes.label}, whose nodes cannot become ready without it, so creating them will fail.`
            : `${cluster.label} starts with no CNI and nothing installs one, so the nodes of ${nodes.label} will never become ready.`,
          related: [{ at: nodes.place, message: "These nodes need a CNI." }],
          fixes: () => [
            {
              id: "cni-before-compute",
              title: "Install vpc-cni before the nodes",
              patch: cni ? correct(cni.setting("before_compute"), true) : addNetworkAddons(cluster, early),
            },
          ],
        }
      );
    }
  },
});
