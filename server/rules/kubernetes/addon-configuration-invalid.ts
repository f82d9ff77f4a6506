import { configurationMismatchesOf } from "../../model/clusters/addon-configuration";
import { allAddonsOf } from "../../model/clusters/addons";
import { addonExample } from "../examples";
import { defineRule } from "../rule";
import { CORRECT_FIELD, faultOfMismatch } from "../shapes";

const example = (key: string): string => addonExample("coredns", `configuration_values = jsonencode({ ${key} = 3 })`);

export const addonConfigurationInvalid = defineRule({
  id: "addon-configuration-invalid",
  severity: "warning",
  page: () => ({
    summary: "An add-on's configuration has a key or a value that its schema refuses.",
    why: `EKS holds \`configuration_values\` to a JSON schema, so the plan passes and the apply fails. The schema is not the
      Helm chart's: it has fewer keys, and that of the VPC CNI wants even booleans and numbers as strings. The rule knows the
      schema of each version of the common add-ons of AWS. Where no known version is pinned, it takes whatever any version
      takes, and an unknown key is an info unless it is a typo for a known one.`,
    exceptions: `Silent on values that are not known, below maps that take any key, and on the add-ons of other publishers.`,
    symptoms: [
      {
        example:
          "ConfigurationValue provided in request is not supported: Json schema validation failed with error: [$.replicas: is not defined in the schema",
        pattern: /ConfigurationValue provided in request is not supported(?:[^$]{0,120}\$\.(?<field>\w+))?/,
        cause: "sole",
      },
    ],
    outsideTheFiles: "`aws eks describe-addon-configuration` prints the schema of the version that is installed.",
    examples: { bad: example("replicas"), good: example("replicaCount") },
    references: ["https://docs.aws.amazon.com/eks/latest/APIReference/API_DescribeAddonConfiguration.html"],
  }),
  fixes: CORRECT_FIELD,

  check: (stack) =>
    allAddonsOf(stack).items.flatMap((addon) =>
      configurationMismatchesOf(addon).map((mismatch) =>
        faultOfMismatch(addon, mismatch, `EKS refuses the configuration of ${addon.label}`),
      ),
    ),
});
