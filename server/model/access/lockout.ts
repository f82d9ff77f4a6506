import { type ApiClient, apiClientsOn } from "../clusters/clients";
import type { Cluster } from "../clusters/clusters";
import { connectionOf, providerFor } from "../terraform/providers";
import { creatorAccessOf } from "./creator";
import { accessEntriesOf } from "./entries";

/** Something that calls the Kubernetes API as the cluster's creator, who is not its administrator and has no entry. */
export function lockedOutClientOf(cluster: Cluster): ApiClient | undefined {
  if (creatorAccessOf(cluster).bool(true) !== false) return undefined;
  const client = apiClientsOn(cluster).find((each) => !usesKubeconfig(each));
  return client && accessEntriesOf(cluster).some(({ grantsAccess }) => grantsAccess) === false ? client : undefined;
}

function usesKubeconfig({ declaration, provider }: ApiClient): boolean {
  const { block } = providerFor(declaration, provider);
  const connection = block && connectionOf(block);
  return connection?.get("config_path").or(connection.get("config_paths")).isAbsent === false;
}
