import { setClusterName, setRegion } from "../../fixes/installs/chart-shape";
import { strayValuesOf } from "../../model/installs/cluster-values";
import { installsOf } from "../../model/installs/installs";
import { controllerExample, roleSetting, VPC_SETTING } from "../examples";
import { defineRule } from "../rule";
import { connectedClusterExample } from "./examples";

const example = (region: string): string => `
  provider "aws" {
    region = "eu-north-1"
  }
${connectedClusterExample()}${controllerExample({ ...roleSetting(), ...VPC_SETTING, region: `"${region}"` })}`;

export const chartClusterMismatch = defineRule({
  id: "chart-cluster-mismatch",
  severity: "warning",
  page: () => ({
    summary: "A controller is given another name or region than its cluster's.",
    why: `Karpenter, cluster-autoscaler and the load balancer controller find their part of AWS by the cluster's name and
      region. A value that was copied from another cluster installs without an error, and the controller then finds
      nothing. Up to 9.46.3 the autoscaler's chart takes \`us-east-1\` when it is given no region.`,
    exceptions: `The rule is silent unless Terraform installs the chart and both values are known, and where the autoscaler
      is given its own tags. Suppress it for a controller that looks after another cluster's nodes.`,
    symptoms: [],
    examples: { bad: example("us-west-2"), good: example("eu-north-1") },
    references: ["https://github.com/kubernetes/autoscaler/tree/master/cluster-autoscaler/charts/cluster-autoscaler"],
  }),
  fixes: {
    "use-cluster-value": {
      safety: "unsafe",
      description: "Passes the cluster's own name or region, so the controller starts to act on it.",
    },
  },
  *check(stack) {
    for (const install of installsOf(stack)) {
      for (const { path, holds, effect, field, given, actual } of strayValuesOf(install)) {
        const start = field.isAbsent ? `${install.label} leaves "${path}" at` : `"${path}" of ${install.label} is`;
        yield {
          subject: install,
          at: field.isAbsent ? install.place : field.place,
          message: `${start} "${given}" and the cluster's ${holds} is "${actual.string() ?? ""}", so ${effect}.`,
          related: [{ at: actual.place, message: `The cluster's ${holds}.` }],
          fixes: () => [
            {
              id: "use-cluster-value",
              title: `Use the cluster's ${holds}`,
              patch: (holds === "name" ? setClusterName : setRegion)(install, path.split(".")),
            },
          ],
        };
      }
    }
  },
});
