import { setClusterName } from "../../fixes/installs/chart-shape";
import { chartLabel } from "../../model/charts/known-values";
import { installsOf } from "../../model/installs/installs";
import { missingValuesOf } from "../../model/installs/missing-values";
import { controllerExample, roleSetting, VPC_SETTING } from "../examples";
import { defineRule } from "../rule";
import { connectedClusterExample } from "./examples";

const good = connectedClusterExample() + controllerExample({ ...roleSetting(), ...VPC_SETTING });

export const chartValueMissing = defineRule({
  id: "chart-value-missing",
  severity: "error",
  page: () => ({
    summary: "A chart is not given a value that it cannot work without.",
    why: `Some values have no default, above all the cluster's name. Without one a chart fails to render, its pods stop at
      once, or, like cluster-autoscaler's, it installs no pod and reports success. A chart's schema may require others.`,
    exceptions: `The rule is silent where any of the release's values are unknown, where the program may get the setting
      through its environment, and on a values file that is installed by hand.`,
    symptoms: [
      {
        example: "Chart cannot be installed without a valid clusterName!",
        pattern: /Chart cannot be installed without a valid (?:settings\.)?clusterName/,
        cause: "sole",
      },
      { example: "missing field, cluster-name", pattern: /missing field, cluster-name/, cause: "sole" },
      {
        example: ".Values.clusterName is required.",
        pattern: /\.Values\.(?:clusterName|region) is required/,
        cause: "usual",
      },
    ],
    outsideTheFiles: "Check with `helm get values` that the value reaches the release, and is not empty.",
    examples: { bad: good.replace(/\n.*"clusterName".*/, ""), good },
    references: ["https://helm.sh/docs/howto/charts_tips_and_tricks/#using-the-required-function"],
  }),
  fixes: {
    "set-cluster-name": {
      safety: "unsafe",
      description: "Passes the cluster's name, so the controller starts to act.",
    },
  },
  *check(stack) {
    for (const install of installsOf(stack)) {
      for (const { path, effect, holds, givenAs } of install.chart ? missingValuesOf(install) : []) {
        // That is `chart-version-mismatch`.
        if (givenAs) continue;
        yield {
          subject: install,
          at: install.place,
          message: `${chartLabel(install)} needs "${path}", which ${install.label} does not set. ${effect}.`,
          fixes: () =>
            holds && [
              { id: "set-cluster-name", title: `Set ${path}`, patch: setClusterName(install, path.split(".")) },
            ],
        };
      }
    }
  },
});
