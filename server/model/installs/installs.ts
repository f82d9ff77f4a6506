import { Several } from "../../evaluate/truth";
import type { Cluster } from "../clusters/clusters";
import { concept, type Deployment } from "../deployment";
import { ANY_COMPONENT, Install } from "./install";
import { readAddons } from "./readers/addons";
import { readArgoCd } from "./readers/argo-cd";
import { readBlueprintsAddon, readBlueprintsAddons } from "./readers/blueprints";
import { readDeployments } from "./readers/deployments";
import { readFlux } from "./readers/flux";
import { readHelmReleases } from "./readers/helm-release";
import { readLablabs } from "./readers/lablabs";
import { readChartLists, readCommands, readForeignModules } from "./readers/opaque";
import { readValuesFiles } from "./readers/values-files";

export type { Install } from "./install";

const READERS = [
  readHelmReleases,
  readAddons,
  readLablabs,
  readBlueprintsAddons,
  readBlueprintsAddon,
  readArgoCd,
  readFlux,
  readDeployments,
  readForeignModules,
  readCommands,
  readChartLists,
];

/** Everything that may be installed: also what an unknown switch decides, and releases of an unknown chart. */
export const possibleInstallsOf = concept((deployment: Deployment): Several<Install> => {
  const found = Several.concat(READERS.map((read) => read(deployment)));
  const installs = found.items.flat().map((reading) => new Install(deployment, reading));
  const byHand = readValuesFiles(deployment, installs).map((reading) => new Install(deployment, reading));
  return new Several([...installs, ...byHand], found.isComplete);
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
