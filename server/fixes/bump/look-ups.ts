import type { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { FIRST_VERSION_WITHOUT_AL2 } from "../../facts/machine-images";
import { atLeast } from "../../facts/version";
import { covers } from "../../syntax/source";
import { rewriteText } from "../write";
import type { Move, Step } from "./step";

const AL2_NAME = /\/amazon-linux-2(-\w+)?\/|amazon-eks-(\w+-)?node-1\./;

/** Moves the data sources that find an image or an add-on's version for the old version of Kubernetes. */
export function moveLookUps(result: Field, { version, from, to }: Move): Step[] {
  const terms = result.sources.flatMap(searchTermsOf).filter((term) => term.string()?.includes(from));
  const written = version.place;
  return terms.map((term) => {
    if (atLeast(to, FIRST_VERSION_WITHOUT_AL2) && AL2_NAME.test(term.string() ?? "")) return { patch: undefined };
    // A term that is built from the version itself follows it.
    const changes = rewriteText(term, from, to);
    return { patch: changes?.filter((change) => change.file !== written.file || !covers(written, change)) };
  });
}

function searchTermsOf({ kind, type, body }: Declaration): readonly Field[] {
  if (kind !== "data") return [];
  if (type === "aws_ssm_parameter") return [body.get("name")];
  if (type === "aws_eks_addon_version") return [body.get("kubernetes_version")];
  const filters = type === "aws_ami" ? body.get("filter").items() : undefined;
  return filters?.flatMap((filter) => filter.get("values").items()).items ?? [];
}
