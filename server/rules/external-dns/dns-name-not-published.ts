import { EXTERNAL_DNS } from "../../facts/components";
import { installsOf } from "../../model/installs/installs";
import { dnsDefectsOf } from "../../model/traffic/dns-settings";
import { refusedRoutingOf, unpublishedNameOf } from "../../model/traffic/dns";
import { frontendsOf } from "../../model/traffic/frontends";
import { defineRule } from "../rule";
import { faultOfDefect, signOf } from "../traffic/defects";

const example = (host: string): string => `
    #- dns.yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: external-dns
    spec:
      selector:
        matchLabels: { app: external-dns }
      template:
        metadata:
          labels: { app: external-dns }
        spec:
          containers:
            - name: external-dns
              image: registry.k8s.io/external-dns/external-dns:v0.19.0
              args: [--source=service, --provider=aws, --txt-owner-id=shop, --domain-filter=shop.io]
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
      annotations:
        external-dns.alpha.kubernetes.io/hostname: ${host}
    spec:
      type: LoadBalancer
      ports:
        - port: 80`;

export const dnsNameNotPublished = defineRule({
  id: "dns-name-not-published",
  severity: "warning",
  page: () => ({
    summary: "external-dns will not write a record that an object asks for, or not as meant.",
    why: `external-dns reads only the kinds among its sources and the names within its domain filters, and passes over a \`ClusterIP\`. For
  a \`NodePort\` it publishes the nodes, even where a load balancer stands before them. A filter for a subdomain, or for the
  other type of zone, leaves it with no zone. It logs that all records are up to date. With a repeated flag or an unknown
  choice it does not start. A \`set-identifier\` goes with exactly one routing policy, such as \`aws-weight\`.`,
    exceptions: `Silent unless the cluster has exactly one external-dns whose settings are all known, and with a \`target\` annotation. An
  Ingress with no \`hostname\` annotation is judged only if nothing else in the files asks for a record.`,
    symptoms: [
      signOf(
        "no hosted zone matching record DNS Name",
        "Skipping record www.shop.com because no hosted zone matching record DNS Name was detected",
      ),
      signOf(
        "Expected exactly one of [Weight, Region",
        "Invalid request: Expected exactly one of [Weight, Region, Failover, GeoLocation, or MultiValueAnswer], but found none",
      ),
      signOf("cannot be repeated", "flag parsing error: flag 'policy' cannot be repeated"),
      signOf("enum value must be one of", "flag parsing error: enum value must be one of ,public,private, got 'both'"),
      {
        example: "All records are already up to date",
        pattern: /All records are already up to date|No endpoints could be generated from/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "With `--log-level=debug`, external-dns says which zones it considers and which endpoints it generates.",
    examples: { bad: example("www.shop.com"), good: example("www.shop.io") },
    references: ["https://kubernetes-sigs.github.io/external-dns/latest/docs/sources/service/"],
  }),
  fixes: {
    "publish-load-balancer": {
      safety: "unsafe",
      description: "Makes the Service a `LoadBalancer`, which moves its record.",
    },
  },
  *check(stack) {
    const ofInstalls = installsOf(stack, EXTERNAL_DNS).items.flatMap((install) =>
      dnsDefectsOf(install).map((defect) => faultOfDefect(install, defect, "publish-load-balancer")),
    );
    yield* ofInstalls;
    // If external-dns can publish nothing, a finding for each name would only repeat that.
    if (ofInstalls.length > 0) return;
    for (const frontend of frontendsOf(stack)) {
      const defect = unpublishedNameOf(frontend) ?? refusedRoutingOf(frontend);
      if (defect) yield faultOfDefect(frontend, defect, "publish-load-balancer");
    }
  },
});
