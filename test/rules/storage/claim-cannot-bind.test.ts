import { claimCannotBind as rule } from "../../../server/rules/storage/claim-cannot-bind";
import { claimedExample } from "../../../server/rules/storage/examples";
import { testRule } from "../../support/rules";
import { edited, marked } from "./fixtures";

const { good } = rule.page().examples;
const unnamed = (provisioner, more = "") =>
  edited(claimedExample(provisioner), "volumeBindingMode: WaitForFirstConsumer", more);

testRule(rule, {
  "gives the claim its volume's size": {
    files: marked(edited(good, "{ storage: 1Gi } }", "{ storage: 2Gi } }"), "2Gi", "warning: asks for 2Gi"),
    fixed: { "fit-claim": { "data.yaml": /requests: \{ storage: "1Gi"/ } },
  },
  "compares sizes across units": edited(good, "{ storage: 1Gi } }", "{ storage: 1000M } }"),
  "reports an access mode that the volume lacks": marked(
    edited(good, "[ReadWriteMany]", "[ReadOnlyMany]"),
    "ReadWriteMany",
    "warning: access mode",
  ),
  "compares nothing with a volume that is reserved for the claim": edited(
    rule.page().examples.bad,
    "    csi:",
    "    claimRef: { name: data }\n    csi:",
  ),
  "leaves a class that a script fills in": edited(good, 'storageClassName: ""', "storageClassName: $CLASS"),
  "reports a class that makes no volumes": marked(unnamed("efs.csi.aws.com"), "fast", "warning: without parameters"),
  "accepts a class that makes access points": unnamed("efs.csi.aws.com", "parameters: { provisioningMode: efs-ap }"),
});
