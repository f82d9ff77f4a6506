import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const SECRET = { kinds: ["ExternalSecret"] };

/** Source: `externalsecret_validator.go` and the AWS provider in external-secrets/external-secrets, at 2.9.0. */
export const externalSecretsConstraints = once((): readonly Constraint[] => [
  { ...SECRET, version: "v1", in: "spec", needs: ["data", "dataFrom"] },
  ...["v1", "v1beta1"].flatMap((version): Constraint[] => [
    { ...SECRET, version, in: "spec.dataFrom", needs: ["extract", "find", "sourceRef"] },
    { ...SECRET, version, in: "spec.dataFrom", atMostOne: ["extract", "find"] },
  ]),
  {
    ...SECRET,
    in: "spec.target",
    when: { deletionPolicy: "Delete", creationPolicy: /^(Merge|None)$/ },
    refuses: "deletionPolicy",
    advice: "Delete needs the creationPolicy Owner",
  },
  {
    ...SECRET,
    field: "spec.refreshInterval",
    pattern: /^(?:0|(?:[\d.]+(?:h|m|s|ms))+)$/,
    form: "a time in h, m and s",
  },
  {
    ...SECRET,
    when: { "spec.target.template": false },
    field: "spec.data.secretKey",
    pattern: /^[\w.-]+$/,
    form: "made of letters, digits, -, _ and .",
    effect: "its Secret is not made",
  },
  ...Object.entries({ dockerconfigjson: ["\\.dockerconfigjson"], tls: ["tls\\.crt", "tls\\.key"] }).flatMap(([type, keys]) =>
    keys.map((key): Constraint => ({
      ...SECRET,
      in: "spec.target.template",
      when: { type: `kubernetes.io/${type}`, data: true, templateFrom: false, mergePolicy: false },
      needs: [`data.${key}`],
      effect: "Kubernetes refuses its Secret",
    })),
  ),
  {
    kinds: ["SecretStore", "ClusterSecretStore"],
    field: "spec.provider.aws.region",
    pattern: /^(?![a-z]{2}-[a-z]+-\d[a-z]$)/,
    form: "a region, and not one of its zones",
  },
]);
