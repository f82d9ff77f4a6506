import { EXTERNAL_DNS, LB_CONTROLLER } from "./components";

/** How a component is recognised where no chart is named. */
export interface Program {
  readonly component: string;
  /** The last part of its image's name. */
  readonly image: string;
  /** Its flags, and the chart values that give them. */
  readonly flags: Readonly<Record<string, string>>;
  /** The values that are lists. */
  readonly lists: readonly string[];
  /** The program's defaults, where they differ from the chart's. */
  readonly defaults: Readonly<Record<string, string>>;
  /** Top-level values that no other chart has. */
  readonly ownKeys: readonly string[];
  /** Others that its values files usually hold. */
  readonly usualKeys: readonly string[];
}

/** Sources: each chart's `templates/deployment.yaml`, and external-dns v0.21.0, `pkg/apis/externaldns/types.go`. */
export const PROGRAMS: readonly Program[] = [
  {
    component: LB_CONTROLLER,
    image: "aws-load-balancer-controller",
    flags: {
      "cluster-name": "clusterName",
      "aws-region": "region",
      "aws-vpc-id": "vpcId",
      "aws-vpc-tags": "vpcTags",
      "webhook-bind-port": "webhookBindPort",
      "default-target-type": "defaultTargetType",
      "ingress-class": "ingressClass",
    },
    lists: [],
    defaults: {},
    ownKeys: ["webhookBindPort", "enableServiceMutatorWebhook", "createIngressClassResource", "enableWafv2"],
    usualKeys: ["clusterName", "vpcId", "vpcTags", "serviceAccount"],
  },
  {
    component: EXTERNAL_DNS,
    image: "external-dns",
    flags: {
      provider: "provider",
      policy: "policy",
      registry: "registry",
      source: "sources",
      "txt-owner-id": "txtOwnerId",
      "txt-prefix": "txtPrefix",
      "txt-suffix": "txtSuffix",
      "domain-filter": "domainFilters",
      "exclude-domains": "excludeDomains",
      "annotation-prefix": "annotationPrefix",
    },
    lists: ["sources", "domainFilters", "excludeDomains"],
    defaults: { policy: "sync" },
    ownKeys: ["txtOwnerId", "domainFilters", "txtPrefix"],
    usualKeys: ["provider", "policy", "sources", "serviceAccount"],
  },
];
