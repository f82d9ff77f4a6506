import { not, or, type Truth } from "../../evaluate/truth";
import type { Deployment, Survey } from "../deployment";
import { installsOf } from "../installs/installs";
import type { Cluster } from "./clusters";

const NETWORK_PLUGINS = ["cilium", "calico", "tigera-operator", "aws-vpc-cni"];

/** Whether EKS puts its own CNI on a new cluster unasked. */
export function startsWithCni({ call, declaration }: Cluster): Truth {
  if (call && !call.release) return undefined;
  const setting =
    call?.argument("bootstrap_self_managed_addons") ?? declaration.body.get("bootstrap_self_managed_addons");
  return call?.release && call.release.major >= 21 ? false : setting.bool(true);
}

export function hasOtherCni(deployment: Deployment): Truth {
  return or(
    not(installsOf(deployment, ...NETWORK_PLUGINS).isEmpty),
    [...deployment.elsewhere(LATER_PLUGINS)].length > 0,
  );
}

/** Those of a root with no cluster of its own, which may be a later layer of this one. */
const LATER_PLUGINS: Survey<string> = {
  words: NETWORK_PLUGINS,
  ask: (other) =>
    installsOf(other, ...NETWORK_PLUGINS).items.flatMap(({ cluster, component }) => (cluster ? [] : [component])),
};
