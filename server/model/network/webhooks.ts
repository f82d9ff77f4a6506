import type { Field } from "../../evaluate/field";
import { and } from "../../evaluate/truth";
import type { Webhook } from "../../facts/component";
import { componentFacts } from "../../facts/components";
import { atLeast } from "../../facts/version";
import type { Cluster } from "../clusters/clusters";
import { fargateProfilesOf } from "../clusters/fargate";
import type { Install } from "../installs/install";
import { installsOn } from "../installs/installs";

/** A port that the control plane must reach on the cluster's nodes. */
export interface Listener {
  readonly install: Install;
  readonly webhook: Webhook;
  readonly port: number;
  /** The chart value that sets the port, or would. */
  readonly setting?: Field;
}

/** Those that surely run on nodes. */
export function listenersOn(cluster: Cluster): Listener[] {
  return installsOn(cluster)
    .items.filter((install) => !mayRunOnFargate(cluster, install))
    .flatMap(listenersOfInstall);
}

export function listenersOfInstall(install: Install): Listener[] {
  return webhooksOf(install).flatMap((known) => {
    const isOverridden = known.portOverride && install.values.get(...known.portOverride).isSet !== false;
    const webhook = isOverridden ? { ...known, portValue: known.portOverride } : known;
    const setting = webhook.portValue && install.values.get(...webhook.portValue);
    const port = setting ? setting.number(webhook.port) : webhook.port;
    const isOn = webhook.switch ? install.values.get(...webhook.switch.path).bool(webhook.switch.isOn) : true;
    return port !== undefined && isOn ? [{ install, webhook, port, setting }] : [];
  });
}

function webhooksOf({ component, chart, addon, workload, values }: Install): readonly Webhook[] {
  const { webhooks = [], addonWebhooks = [] } = componentFacts(component) ?? {};
  if (addon) return addonWebhooks;
  // A Deployment's flag gives the port, whatever the version.
  const flagged = workload && webhooks.findLast(({ portValue }) => portValue && values.get(...portValue).isSet);
  if (flagged) return [flagged];
  // Bitnami's charts of the same names have other values and ports.
  if (chart?.publisher === "bitnami") return [];
  const isNewest = chart?.pin.isSet === false;
  const reaches = (version: string): boolean | undefined =>
    isNewest || (chart?.version === undefined ? undefined : atLeast(chart.version, version));
  return webhooks.filter(({ since, before }) =>
    and(since === undefined || reaches(since), before === undefined || reaches(before) === false),
  );
}

/** Fargate pods carry the primary group, which admits the control plane on every port. */
function mayRunOnFargate(cluster: Cluster, { namespace }: Install): boolean {
  const selected = fargateProfilesOf(cluster).flatMap(({ selectors }) =>
    selectors.map((each) => each.get("namespace")),
  );
  return selected.some((pattern) => /[*?]/.test(pattern.string() ?? "") || pattern.is(namespace)) !== false;
}
