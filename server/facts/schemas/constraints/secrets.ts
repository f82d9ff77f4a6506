import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const KEYS_BY_TYPE = {
  "kubernetes.io/dockerconfigjson": ["\\.dockerconfigjson"],
  "kubernetes.io/tls": ["tls\\.crt", "tls\\.key"],
};

/** Source: `pkg/apis/core/validation` in kubernetes/kubernetes. */
export const secretConstraints = once((): readonly Constraint[] => [
  {
    kinds: ["Secret"],
    field: "data.*",
    // A text that asks to be replaced is left to whoever applies the file.
    pattern: /^(?:(?:[\r\n]*[A-Za-z\d+/]){4})*(?:[A-Za-z\d+/\r\n]{2,5}={1,2})?\s*$|base64|your|xxx|redacted|placeholder|\*{3}|\.{3}/i,
    form: "base64, or else stand under stringData",
  },
  ...Object.entries(KEYS_BY_TYPE).flatMap(([type, keys]) =>
    keys.map((key): Constraint => ({
      kinds: ["Secret"],
      when: { type, "data.*": true },
      needs: [`data.${key}`, `stringData.${key}`],
    })),
  ),
]);
