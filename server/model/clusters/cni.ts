import { not, or, PartialList, type Truth } from "../../evaluate/truth";
import { installsOf } from "../installs/installs";
import { objectsOf } from "../kubernetes/objects";
import type { Stack, Subject, Survey } from "../stack";
import type { Cluster } from "./clusters";

const COMPONENTS = ["cilium", "calico", "vpc-cni"];
const DAEMONS = ["cilium", "calico-node", "aws-node"];

type Plugin = Subject & { readonly cluster?: Cluster };

/** Whether EKS puts its own CNI on a new cluster unasked. */
export function startsWithCni({ call, declaration }: Cluster): Truth {
  if (call && !call.release) return undefined;
  const setting =
    call?.argument("bootstrap_self_managed_addons") ?? declaration.body.get("bootstrap_self_managed_addons");
  return call?.release && call.release.major >= 21 ? false : setting.bool(true);
}

export function hasOtherCni(stack: Stack): Truth {
  return or(not(pluginsOf(stack).isEmpty), [...stack.elsewhere(LATER_PLUGINS)].length > 0);
}

/** Charts and manifests. The add-on is left out, since it matters when that is installed. */
function pluginsOf(stack: Stack): PartialList<Plugin> {
  const daemons = objectsOf(stack, "DaemonSet").items.filter(({ name }) => DAEMONS.some((each) => name.is(each)));
  return PartialList.concat<Plugin>([
    installsOf(stack, ...COMPONENTS).filter(({ addon }) => !addon),
    new PartialList(daemons),
  ]);
}

/** Those of a root with no cluster of its own, which may be a later layer of this one. */
const LATER_PLUGINS: Survey<string> = {
  words: [...COMPONENTS, ...DAEMONS, "tigera-operator"],
  ask: (other) => pluginsOf(other).items.flatMap(({ cluster, label }) => (cluster ? [] : [label])),
};
