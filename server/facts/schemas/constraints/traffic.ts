import { once } from "../../../common/memo";
import type { Constraint } from "../constraint";

const BINDING = { kinds: ["TargetGroupBinding"], in: "spec" };

/** Source: Auto Mode's pages on ALBs in the EKS user guide, and errors in public reports. */
export const autoModeBalancerConstraints = once((): readonly Constraint[] => [
  { ...BINDING, refuses: "targetGroupName", advice: "Auto Mode takes only targetGroupARN" },
  { ...BINDING, needs: ["targetType"] },
  { kinds: ["IngressClassParams"], in: "spec", refuses: "certificateArn", advice: "Auto Mode calls it certificateARNs" },
]);
