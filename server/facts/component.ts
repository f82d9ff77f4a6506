import type { CustomResources } from "./schemas/resources";
import type { ComponentRights } from "./rights";
import type { Pitfall } from "./pitfalls/pitfall";
import type { Pods } from "./pods";
import type { ChartMistake, ChartNeed, ClusterValue, KubernetesRange, RequiredValue, WebhookPath } from "./charts/rows";
import type { ChartSource } from "./charts/source";

/** Where a chart's values describe its service account, and what it calls one that they do not name. */
export interface AccountNaming {
  readonly path: readonly string[];
  /** A fixed name. With none, it is the release's full name. */
  readonly name?: string;
  /** What the full name is built from, where that is not the chart's name. */
  readonly stem?: string;
  /** Where the chart cuts the full name, if not at 63 characters. */
  readonly longest?: number;
  /** Dotted values that change the name in a way that is not followed. */
  readonly unless?: readonly string[];
  /** Where charts before a version have it. */
  readonly former?: { readonly path: readonly string[]; readonly before: string };
  /** A value that the chart turns into the role annotation, and the switch for that. */
  readonly role?: { readonly path: readonly string[]; readonly switch: readonly string[] };
  /** What follows the full name. */
  readonly suffix?: string;
}

/** All that is known of one component. Each has a file in `components/`. */
export interface Component {
  /** The name of its makers' chart. */
  readonly name: string;
  /** Other names under which a chart, an add-on, an image or a module installs it. */
  readonly aliases?: readonly string[];
  /** The chart's name, where that is another. It counts only in its makers' repository, as Istio's `base` must. */
  readonly chartName?: string;
  /** Matches the address, or the usual local name, of the repository of its makers' chart, if they publish one. */
  readonly repository?: RegExp;
  /** The source of that chart's table. */
  readonly chart?: ChartSource;
  /** By dotted path. */
  readonly mistakes?: Readonly<Record<string, ChartMistake>>;
  readonly requiredValues?: readonly RequiredValue[];
  readonly clusterValues?: readonly ClusterValue[];
  readonly chartNeeds?: readonly ChartNeed[];
  readonly webhookPaths?: readonly WebhookPath[];
  /** With "same minor", each minor of the program is made for that minor of Kubernetes. */
  readonly kubernetes?: readonly KubernetesRange[] | "same minor";
  /** Beside "same minor": the versions of Kubernetes that serve the APIs which the program lists. */
  readonly servedOn?: readonly KubernetesRange[];
  /** Shows in an error that it wrote or that concerns it, and that does not have its name. */
  readonly signature?: RegExp;
  /** The components whose faults show in its errors: those that it works through, or that bring it along. */
  readonly reliesOn?: readonly string[];
  readonly account?: AccountNaming;
  /** Where its EKS add-on runs. */
  readonly addonNamespace?: string;
  /** With default values, it creates a Service. */
  readonly hasService?: true;
  /** The value that leaves that Service out when it is false. */
  readonly serviceSwitch?: readonly string[];
  /** The section of its values for a Service that is a `LoadBalancer` by default, with dots. */
  readonly loadBalancer?: string;
  /** It exists to call AWS. Such a program names no other cloud's accounts, and expands no `${name}` in its settings. */
  readonly callsOnlyAws?: true;
  readonly webhooks?: readonly Webhook[];
  /** Where its EKS add-on listens. */
  readonly addonWebhooks?: readonly Webhook[];
  readonly program?: Program;
  /** For an install from manifests. */
  readonly watches?: readonly Watched[];
  readonly resources?: CustomResources;
  readonly rights?: ComponentRights;
  /** Values that need or defeat one another, and objects that need a value. */
  readonly needs?: () => readonly Pitfall[];
  /** Values that the chart or the program refuses together, or that cannot work on EKS. */
  readonly pitfalls?: () => readonly Pitfall[];
  readonly pods?: readonly Pods[];
  /** Those of its EKS add-on. */
  readonly addonPods?: readonly Pods[];
  /** The VPC endpoints that it needs where there is no route out, beside those that nodes need. */
  readonly endpoints?: readonly string[];
}

/** A port of a pod that the API server itself connects to: an admission webhook or an aggregated API. */
export interface Webhook {
  /** Chart versions, from the first up to but not including the second. */
  readonly since?: string;
  readonly before?: string;
  readonly port: number;
  /** The chart value that moves the port. */
  readonly portValue?: readonly string[];
  /** Another, which wins where it is set. */
  readonly portOverride?: readonly string[];
  /** The chart value that runs its pods in the node's network. */
  readonly hostNetwork?: readonly string[];
  /** The chart value that switches it off, and its default. */
  readonly switch?: { readonly path: readonly string[]; readonly isOn: boolean };
  /** The API server carries on without an answer, so the failure is silent. */
  readonly failsOpen?: true;
  /** What breaks, as the end of a sentence. */
  readonly effect: string;
  /** The last two labels of the names that error texts give it. */
  readonly domains: readonly string[];
}

/** How a component is recognised where no chart is named. */
export interface Program {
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

/** A resource that a program lists when it starts, and cannot run without. */
export interface Watched {
  readonly group: string;
  readonly resource: string;
  /** Versions of the program, from the first up to but not including the second. */
  readonly since?: string;
  readonly before?: string;
  /** Only while this list among its values has this item. */
  readonly onlyWith?: { readonly list: string; readonly item: string };
  /** Only while the files that its DaemonSet mounts hold this. */
  readonly onlyIfConfigured?: RegExp;
  /** Without it the program logs errors, and may still run. */
  readonly isOptional?: true;
  /** A flag with which it may do without. */
  readonly unlessFlag?: RegExp;
}
