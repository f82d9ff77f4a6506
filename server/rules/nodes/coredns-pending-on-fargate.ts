import { moveDnsToFargate } from "../../fixes/clusters/addons";
import { clustersOf } from "../../model/clusters/clusters";
import { pendingDnsOf } from "../../model/clusters/fargate-dns";
import { eksExample } from "../examples";
import { defineRule } from "../rule";

const onFargate = (more: string): string =>
  eksExample(
    20,
    `
    cluster_version = "1.35"

    fargate_profiles = {
      system = { selectors = [{ namespace = "kube-system" }] }
    }${more}`,
  );

export const corednsPendingOnFargate = defineRule({
  id: "coredns-pending-on-fargate",
  severity: "warning",
  page: () => ({
    summary: "A cluster has only Fargate, and its CoreDNS does not run there.",
    why: `A pod goes to Fargate only if a profile selects it when it is created. EKS starts CoreDNS with the cluster, before any
      profile exists, and on older clusters marks it for EC2. Its pods stay Pending until they are replaced, and no name
      resolves.`,
    exceptions: `Silent where any nodes may exist, where a script patches or restarts CoreDNS, and for eksctl, which does so
      itself. With the add-on listed, only a selector's labels are judged.`,
    symptoms: [
      {
        example: "no nodes available to schedule pods",
        pattern: /no nodes available to schedule pods/,
        cause: "usual",
      },
      {
        example: "0/2 nodes are available: 2 node(s) had untolerated taint {eks.amazonaws.com/compute-type: fargate}",
        pattern: /taint \{eks\.amazonaws\.com\/compute-type: fargate\}/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Run `kubectl -n kube-system rollout restart deployment coredns` once the profile is active.",
    examples: {
      bad: onFargate(""),
      good: onFargate(`

    cluster_addons = {
      coredns = { configuration_values = jsonencode({ computeType = "Fargate" }) }
    }`),
    },
    references: ["https://docs.aws.amazon.com/eks/latest/userguide/fargate-getting-started.html"],
  }),
  fixes: {
    "run-coredns-on-fargate": {
      safety: "unsafe",
      description:
        "Adds the CoreDNS add-on for Fargate, after the profile. It overwrites changes to the running CoreDNS.",
    },
  },

  *check(stack) {
    for (const cluster of clustersOf(stack)) {
      const { kind, profile, selector } = pendingDnsOf(cluster) ?? {};
      if (!profile || !selector) continue;
      yield kind === "not selected"
        ? {
            subject: profile,
            at: selector.get("labels").keyPlace,
            message: `${cluster.label} has only Fargate, and ${profile.label} asks for labels that CoreDNS lacks, so it will stay Pending. Its label is k8s-app: kube-dns.`,
          }
        : {
            subject: cluster,
            at: profile.place,
            firstApplyOnly: true,
            message: `${cluster.label} has only Fargate, and nothing moves the CoreDNS that it starts with there, so those pods will stay Pending.`,
            fixes: () => [
              {
                id: "run-coredns-on-fargate",
                title: "Add the CoreDNS add-on for Fargate",
                patch: moveDnsToFargate(cluster, profile),
              },
            ],
          };
    }
  },
});
