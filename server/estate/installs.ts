import { distinctBy } from "../common/collections";
import { Field } from "../evaluate/field";
import { type Cluster, soleClusterOf } from "../model/clusters/clusters";
import { identityOf } from "../model/identity/identity";
import { ANY_COMPONENT, type Install, INSTALLERS } from "../model/installs/install";
import { installsOn, possibleInstallsOf } from "../model/installs/installs";
import { cached } from "../model/stack";
import { placeAtCall } from "../model/terraform/installed";
import { plainSpan, type Span } from "../syntax/source";

/** An install as plain data. What is missing is not known. */
export interface InstallSummary<At = Span> {
  readonly name: string;
  /** The name of its Helm release. */
  readonly release?: string;
  /** `Helm release`, `EKS add-on`. */
  readonly installer: string;
  /** The chart's version or range, the add-on's version or the image's tag. */
  readonly version?: string;
  /** It names no version, so it gets whichever is current. */
  readonly isUnpinned: boolean;
  /** False when a switch, its chart or its cluster is not known. */
  readonly isCertain: boolean;
  readonly roles: readonly RoleSummary<At>[];
  readonly at: At;
}

export interface RoleSummary<At = Span> {
  /** Missing for a role that the files do not make. `at` is then where it is asked for. */
  readonly name?: string;
  readonly via: "irsa" | "pod-identity";
  readonly at: At;
}

/** What is, or may be, installed in the cluster. */
export const installSummariesOf = cached((cluster: Cluster): InstallSummary[] => {
  const certain = new Set(installsOn(cluster).items);
  return possibleInstallsOf(cluster.stack)
    .items.filter((install) => (install.cluster ?? soleClusterOf(cluster.stack)) === cluster)
    .map((install) => ({
      ...namesOf(install),
      installer: INSTALLERS[install.via],
      ...versionOf(install),
      isCertain: certain.has(install),
      roles: rolesOf(install),
      at: plainSpan(placeAtCall(install.place, install.declaration)),
    }));
});

function namesOf(install: Install): Pick<InstallSummary, "name" | "release"> {
  const release = Field.of(install.release, install.place).string();
  return { name: install.component === ANY_COMPONENT ? (release ?? install.label) : install.component, release };
}

function versionOf(install: Install): Pick<InstallSummary, "version" | "isUnpinned"> {
  const { chart, addon } = install;
  const pin = chart?.pin ?? addon?.setting("addon_version");
  if (!pin) return { version: install.appVersion, isUnpinned: false };
  return { version: pin.string(), isUnpinned: pin.isSet === false && chart?.directory === undefined };
}

function rolesOf(install: Install): RoleSummary[] {
  const roles = identityOf(install).bindings.map((binding) => {
    const { role, via } = binding;
    const { place, declaration } = role ?? binding;
    return { name: role?.label, via, at: plainSpan(placeAtCall(place, declaration)) };
  });
  return distinctBy(roles, ({ name, via }) => `${via} ${name ?? ""}`);
}
