import { podIdentityOnFargate } from "../../../server/rules/identity/pod-identity-on-fargate";
import { testRule } from "../../support/rules";
import { AGENT, association, cluster } from "./fixtures";

const selecting = (selector) =>
  cluster({ addons: AGENT, rest: `fargate_profiles = { main = { selectors = [{ ${selector} }] } }` });
const [MAILER, MARKED] = [
  association("jobs", "mailer"),
  association("jobs", "mailer", { mark: "error: jobs:mailer run on Fargate" }),
];

testRule(podIdentityOnFargate, {
  "reports a selector for the namespace": { files: [selecting('namespace = "jobs"'), MARKED] },
  "reports a selector with a wildcard": { files: [selecting('namespace = "j*"'), MARKED] },
  "is silent on a selector with labels": {
    files: [selecting('namespace = "jobs", labels = { tier = "batch" }'), MAILER],
  },
  "is silent on an unknown selector": { files: [selecting("namespace = var.namespace"), MAILER] },
  "is silent when the account has IRSA too": {
    files: [
      selecting('namespace = "jobs"'),
      MAILER,
      `
      #- k8s/account.yaml
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: mailer
        namespace: jobs
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::907142853361:role/mailer`,
    ],
  },
});
