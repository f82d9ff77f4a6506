import { renameChartKey } from "../../fixes/installs/values";
import { rewriteText } from "../../fixes/write";
import { flagFaultsOf } from "../../model/autoscaler/flags";
import { installsOf } from "../../model/installs/installs";
import { defineRule } from "../rule";

const given = (flag: string): string => `
  resource "helm_release" "metrics" {
    name       = "metrics-server"
    repository = "https://kubernetes-sigs.github.io/metrics-server"
    chart      = "metrics-server"
    version    = "3.13.0"

    values = [yamlencode({ args = ["${flag}"] })]
  }
`;

export const controllerFlagInvalid = defineRule({
  id: "controller-flag-invalid",
  severity: "error",
  page: () => ({
    summary:
      "cluster-autoscaler or metrics-server is given a flag that it lacks, or a value that the flag does not take.",
    why: `A chart passes flags on unread, and so does a Deployment. The program prints its usage and exits, and the pod goes into
      \`CrashLoopBackOff\`. Flags also come and go with versions, and a time needs its unit.`,
    exceptions:
      "Silent on a flag that is not known unless it is a typo of one that is, and on an autoscaler for another cloud.",
    symptoms: [
      { example: "unknown flag: --max-empty-bulk-delete", pattern: /unknown flag: --(?<flag>[\w-]+)/, cause: "usual" },
      {
        example: 'invalid argument "10" for "--scale-down-unneeded-time" flag: time: missing unit in duration',
        pattern: /invalid argument \S+ for \\?"--(?<flag>[\w-]+)\\?" flag/,
        cause: "usual",
      },
      {
        example: "Expander least_waste not supported",
        pattern: /\b(?<flag>Expander) \S+ not supported/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "`kubectl logs --previous` shows the flag, before the long usage text.",
    examples: { bad: given("--kubelet-insecure-tsl"), good: given("--kubelet-insecure-tls") },
    references: [
      "https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/FAQ.md#what-are-the-parameters-to-ca",
      "https://github.com/kubernetes-sigs/metrics-server/blob/master/docs/command-line-flags.txt",
    ],
  }),
  fixes: {
    "correct-flag": {
      safety: "unsafe",
      description: "Writes the flag that was evidently meant, which then takes effect.",
    },
  },

  check: (stack) =>
    installsOf(stack, "cluster-autoscaler", "metrics-server").items.flatMap((install) =>
      flagFaultsOf(install).map(({ field, name, problem, meant }) => ({
        subject: install,
        at: field.entry ? field.keyPlace : field.place,
        message: `${install.label} ${problem}.`,
        about: { flag: [name] },
        fixes: () =>
          meant === undefined
            ? []
            : [
                {
                  id: "correct-flag",
                  title: `Write --${meant}`,
                  patch: field.entry ? renameChartKey(install, field, meant) : rewriteText(field, name, meant),
                },
              ],
      })),
    ),
});
