import { sketch } from "../../../server/evaluate/text";
import { possibleInstallsOf } from "../../../server/model/installs/installs";
import { stackOf } from "../../support/fixture";

export const installsIn = (fixture) => possibleInstallsOf(stackOf(fixture)).items;

export const release = (body, chart = "external-dns") => `
  resource "helm_release" "this" {
    name       = "dns"
    repository = "https://kubernetes-sigs.github.io/external-dns"
    chart      = "${chart}"
    ${body}
  }`;

/** Plain data, with `…` for what is unknown. */
export function plain(value) {
  if (value === undefined || value.kind === "null") return value && null;
  if (value.kind === "list") return [...value.items, ...value.rest].map(plain);
  if (value.kind !== "map") return value.kind === "unknown" || value.kind === "partial" ? sketch(value) : value.value;
  const entries = [...value.entries.values(), ...value.loose].map((entry) => [sketch(entry.key), plain(entry.value)]);
  return Object.fromEntries(value.rest.length > 0 ? [...entries, ["…", "…"]] : entries);
}

export const accountOf = ({ serviceAccount: { namespace, name } }) => `${sketch(namespace)}:${sketch(name)}`;
