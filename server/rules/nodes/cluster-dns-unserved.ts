import { rewriteText } from "../../fixes/write";
import { bootsOf } from "../../model/nodes/boot";
import { deadResolverOf } from "../../model/nodes/cluster-dns";
import { clusterExample } from "../examples";
import { defineRule } from "../rule";
import { nodeClassExample } from "./examples";

const resolvingAt = (address: string): string =>
  clusterExample("", '\n\n    service_ipv4_cidr = "172.20.0.0/16"') +
  nodeClassExample(`amiSelectorTerms:
      - alias: al2023@latest
    kubelet:
      clusterDNS: ["${address}"]`);

export const clusterDnsUnserved = defineRule({
  id: "cluster-dns-unserved",
  severity: "warning",
  page: () => ({
    summary: "A kubelet gives its pods a DNS address at which nothing answers.",
    why: `The address is that of NodeLocal DNS, which is not installed, or the one that another cluster has: EKS serves DNS at
      172.20.0.10 in a VPC within 10.0.0.0/8, and at 10.100.0.10 in most others. The node is Ready, and its pods resolve nothing.`,
    exceptions:
      "Silent on any other address, which may be a resolver of your own, and when another root may install NodeLocal DNS.",
    symptoms: [
      {
        example: "lookup sts.eu-north-1.amazonaws.com on 169.254.20.10:53: read udp: i/o timeout",
        pattern: /\blookup \S{1,200} on (?<address>[\d.]{7,15}):53: /,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Compare `/etc/resolv.conf` in a pod with `kubectl get service kube-dns -n kube-system`.",
    examples: { bad: resolvingAt("10.100.0.10"), good: resolvingAt("172.20.0.10") },
    references: ["https://karpenter.sh/docs/concepts/nodeclasses/#speckubelet"],
  }),
  fixes: {
    "use-cluster-dns": { safety: "unsafe", description: "Writes the address of CoreDNS, which replaces the nodes." },
  },

  *check(stack) {
    for (const boot of bootsOf(stack)) {
      const { subject, cluster } = boot;
      const dead = cluster && deadResolverOf(boot, cluster);
      if (!dead) continue;
      const { field, address, served } = dead;
      const reason = address.startsWith("169.") ? "nothing installs NodeLocal DNS" : `CoreDNS is at ${served ?? ""}`;
      yield {
        subject,
        at: field.keyPlace,
        message: `Pods of ${subject.label} ask ${address} for names, and ${reason}, so none will resolve.`,
        about: { address: [address] },
        fixes: () =>
          served ? [{ id: "use-cluster-dns", title: `Use ${served}`, patch: rewriteText(field, address, served) }] : [],
      };
    }
  },
});
