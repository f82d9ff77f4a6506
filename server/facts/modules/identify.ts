import { memoised } from "../../common/memo";
import { MODULE_FAMILIES, moduleFamilies, type ModuleFamily } from "./families";

export interface ModuleIdentity {
  readonly family: ModuleFamily;
  /** The folder under `modules/`, or "" for the module's root. */
  readonly submodule: string;
  readonly via: "registry" | "git";
  /** The Git `ref` as written: a tag, a branch or a commit. */
  readonly ref?: string;
}

const registryAddress = /^(?:registry\.(?:terraform\.io|opentofu\.org)\/)?([\w-]+\/[\w-]+\/\w+)(?:\/\/(.*))?$/i;
const gitHubPrefixes = [
  /^git::(?:https?|ssh|git):\/\/(?:[^@/]+@)?(?:www\.)?github\.com(?::\d+)?[/:]/i,
  /^(?:git::)?git@github\.com:/i,
  /^(?:git::)?github\.com\//i,
];
const repositoryPath = /^([\w-]+\/[\w-]+)(?:\.git)?(\/[^?]*)?(?:\?(.*))?$/;

/** Which known module a `source` names. A fork, a private mirror or a folder outside `modules/` is not known. */
export const identifyModule = memoised((source): ModuleIdentity | undefined => {
  const prefix = gitHubPrefixes.find((pattern) => pattern.test(source));
  if (!prefix) {
    const [, address, folder] = registryAddress.exec(source) ?? [];
    const module = findModule("registry", address, folder);
    return module && { ...module, via: "registry" };
  }
  const [, repository, folder, query = ""] = repositoryPath.exec(source.replace(prefix, "")) ?? [];
  const module = findModule("repository", repository, folder);
  const ref = /(?:^|&)ref=([^&]+)/.exec(query)?.[1];
  return module && { ...module, via: "git", ...(ref !== undefined && { ref }) };
});

function findModule(
  kind: "registry" | "repository",
  address = "",
  folder = "",
): Pick<ModuleIdentity, "family" | "submodule"> | undefined {
  const family = moduleFamilies().find((name) => MODULE_FAMILIES[name][kind] === address.toLowerCase());
  if (family === undefined) return undefined;
  const [parent, submodule, ...deeper] = folder.split("/").filter((step) => step !== "" && step !== ".");
  if (parent === undefined) return { family, submodule: "" };
  const isSubmodule = parent === "modules" && submodule !== undefined && submodule !== ".." && deeper.length === 0;
  return isSubmodule && !MODULE_FAMILIES[family].rootOnly ? { family, submodule } : undefined;
}
