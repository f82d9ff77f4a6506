import type { Field } from "../../../evaluate/field";
import type { Install } from "../../installs/installs";
import { behaviourOf } from "./role";

export const BITNAMI_IMAGE = "bitnami/external-dns";

const DOCKER_HUB = /^((registry-1|index)\.)?docker\.io\/|^(?=bitnami\/)/;
const ECR_MIRROR = `public.ecr.aws/${BITNAMI_IMAGE}`;

export interface WithdrawnImage {
  readonly name: string;
  /** The value that sends the pull to a mirror which is gone as well. */
  readonly redirect?: Field;
}

/** The image that a lablabs release with Bitnami's chart pulls, if it is one that Bitnami has withdrawn. */
export function withdrawnImageOf({ call, chart, values }: Install): WithdrawnImage | undefined {
  if (!call || !behaviourOf(call)?.isBitnami || chart?.publisher !== "bitnami") return undefined;
  const image = values.get("image");
  const registry = values.get("global", "imageRegistry").or(image.get("registry"));
  const [host, repository] = [registry.string("docker.io"), image.get("repository").string(BITNAMI_IMAGE)];
  if (host === undefined || repository === undefined) return undefined;
  const name = [host, repository].filter(Boolean).join("/");
  if (name === ECR_MIRROR) return { name, redirect: registry.or(image.get("repository")) };
  const isVersioned = image.get("tag").is("latest") === false && image.get("digest").isSet === false;
  return isVersioned && name.replace(DOCKER_HUB, "") === BITNAMI_IMAGE ? { name } : undefined;
}
