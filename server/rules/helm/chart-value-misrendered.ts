import { assign, type Patch, renameKey } from "../../fixes/write";
import type { Install } from "../../model/installs/install";
import { installsOf } from "../../model/installs/installs";
import { type MisrenderedValue, misrenderedValuesOf } from "../../model/installs/rendered-values";
import { pathText } from "../../schema/mismatch";
import { defineRule } from "../rule";
import { releaseExample } from "./examples";

const example = (value: string): string =>
  releaseExample("https://kubernetes-sigs.github.io/metrics-server/metrics-server", "3.13.0", {
    "podAnnotations.prometheus\\\\.io/scrape": value,
  });

export const chartValueMisrendered = defineRule({
  id: "chart-value-misrendered",
  severity: "warning",
  page: () => ({
    summary: "A value reaches Kubernetes as a boolean, a number or a key other than the text that was meant.",
    why: `Annotations, labels and variables are strings. Helm reads \`true\` and \`8080\` in a \`set\` as a boolean and a number, quoted
      or not, unless it has \`type = "string"\`. It reads a bare account id in a values file as a float, which a template prints as
      \`4.02719365817e+11\`. A backslash before a dot is syntax only in a \`set\` name: in values it stays in the key.`,
    exceptions: "It is an info where the chart's templates are not known, as some quote each value themselves.",
    symptoms: [
      {
        example: "json: cannot unmarshal bool into Go struct field ObjectMeta.metadata.annotations of type string",
        pattern:
          /cannot unmarshal (?:bool|number) into Go struct field [\w.]{0,200}(?:annotations|labels|nodeSelector|env\.value) of type string/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`helm template` with the same values shows what the chart makes of them.",
    examples: { bad: example('"true"'), good: example('"true", type = "string"') },
    references: ["https://helm.sh/docs/chart_best_practices/values/#make-types-clear"],
  }),
  fixes: {
    "keep-as-text": {
      safety: "unsafe",
      description: "Makes the value a string, or takes the backslashes out of the key.",
    },
  },
  check: (stack) =>
    installsOf(stack).items.flatMap((install) =>
      misrenderedValuesOf(install).map((value) => ({
        subject: install,
        at: value.setting?.name.place ?? value.field.keyPlace,
        severity: value.isProved ? undefined : "info",
        message: messageOf(install, value),
        fixes: () => [
          {
            id: "keep-as-text",
            title: value.kind === "escaped key" ? "Remove the backslashes" : "Make it a string",
            patch: correction(install, value),
          },
        ],
      })),
    ),
});

function messageOf({ label }: Install, { kind, field, path, isProved }: MisrenderedValue): string {
  const name = pathText(path);
  if (kind === "escaped key")
    return `${label} has the key "${field.name ?? ""}", whose backslashes Kubernetes refuses.`;
  if (kind === "long number")
    return `${label} has ${name} as a number, which its templates print with an exponent. Quote it.`;
  const type = field.value?.kind === "bool" ? "a boolean" : "a number";
  return `Helm reads ${name} as ${type}, so ${label} fails${isProved ? "" : " unless its chart quotes it"}: Kubernetes wants a string there.`;
}

function correction({ via }: Install, { kind, field, setting }: MisrenderedValue): Patch {
  if (kind === "escaped key") return setting ? undefined : renameKey(field, field.name?.replaceAll("\\", "") ?? "");
  if (!setting) return assign(field, field.string() ?? "");
  return via === "helm_release" ? assign(setting.whole.get("type"), "string") : undefined;
}
