import { Several } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { concept, type Deployment } from "../deployment";
import { ANY_COMPONENT, Install } from "./install";
import { readAddons } from "./readers/addons";
import { readHelmReleases } from "./readers/helm-release";
import { readLablabs } from "./readers/lablabs";

export type { Install } from "./install";

/** Everything that may be installed: also what an unknown switch decides, and releases of an unknown chart. */
export const possibleInstallsOf = concept((deployment: Deployment): Several<Install> => {
  const readers = [readHelmReleases, readAddons, readLablabs];
  const readings = Several.concat(readers.map((read) => read(deployment)));
  return readings.flatMap((each) => new Several(each.map((reading) => new Install(deployment, reading))));
});

/**
 * What is surely installed, or only the named components. The result is incomplete if another may be, so
 * `installsOf(deployment, "karpenter").isEmpty` is true only when nothing in the deployment could install it.
 */
export function installsOf(deployment: Deployment, ...components: readonly string[]): Several<Install> {
  return possibleInstallsOf(deployment).filter(({ component, isCertain }) => {
    if (component === ANY_COMPONENT) return undefined;
    if (components.length > 0 && !components.includes(component)) return false;
    return isCertain ? true : undefined;
  });
}

/** The same for one cluster. An install whose cluster is not known makes the result incomplete. */
export function installsOn(cluster: Cluster, ...components: readonly string[]): Several<Install> {
  return installsOf(cluster.deployment, ...components).filter(
    (install) => install.cluster && install.cluster === cluster,
  );
}
