import type { Field } from "../../evaluate/field";
import { Several } from "../../evaluate/truth";
import { concept, type Subject, subjectOf } from "../deployment";
import { resourcesOf } from "../terraform/declarations";
import { publishedCallsOf } from "../terraform/published";
import type { Cluster } from "./clusters";
import { attachedTo } from "./links";

export interface FargateProfile extends Subject {
  /** Each has a `namespace`, and may have `labels`. */
  readonly selectors: Several<Field>;
}

export const fargateProfilesOf = concept((cluster: Cluster): Several<FargateProfile> => {
  const { deployment } = cluster;
  const separate = Several.concat([
    resourcesOf(deployment, "aws_eks_fargate_profile"),
    publishedCallsOf(deployment, "eks", "fargate-profile").map(({ declaration }) => declaration),
  ]);
  return Several.concat([
    entryProfilesOf(cluster),
    attachedTo(cluster, separate).map((declaration) => ({
      ...subjectOf(declaration),
      selectors: declaration.body.get(declaration.kind === "module" ? "selectors" : "selector").items(),
    })),
  ]);
});

function entryProfilesOf({ call, declaration, label }: Cluster): Several<FargateProfile> {
  if (!call) return new Several([]);
  const defaults = call.argument("fargate_profile_defaults");
  const profiles = call.argument("fargate_profiles").entries();
  return profiles
    .filter((profile) => profile.get("create").bool(true))
    .map((profile) => ({
      label: `Fargate profile "${profile.name ?? "…"}" of ${label}`,
      place: profile.keyPlace,
      declaration,
      selectors: profile.get("selectors").or(defaults.get("selectors")).items(),
    }));
}
