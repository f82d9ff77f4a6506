import type { Json } from "../../server/common/json";
import type { ModuleFamily } from "../../server/facts/modules/families";
import type { Tag } from "./checkout";

/** A published release that is read from a commit, and corrected by hand, when the clone lacks its tag. */
interface UntaggedRelease {
  readonly family: ModuleFamily;
  readonly version: string;
  readonly commit: string;
  readonly changes: readonly (readonly [heading: string, name: string, value: Json])[];
}

const ADDON_1_2 = { family: "blueprints-addon", commit: "0f109f7726a7dd1099bef90022d84916f059dd74" } as const;

/** Sources: pull requests 43 and 46 of eks-blueprints-addon, and 494, 512 and 514 of eks-blueprints-addons. */
const UNTAGGED: readonly UntaggedRelease[] = [
  { ...ADDON_1_2, version: "1.2.0", changes: [] },
  {
    ...ADDON_1_2,
    version: "1.3.0",
    changes: [
      ["providers", "helm", ">= 3.0"],
      ["variables", "postrender", null],
    ],
  },
];

export function untaggedReleasesOf(family: ModuleFamily, tags: readonly Tag[]): UntaggedRelease[] {
  return UNTAGGED.filter((each) => each.family === family && !tags.some(({ version }) => version === each.version));
}
