import { roleOverridden as rule } from "../../../server/rules/identity/role-overridden";
import { testRule } from "../../support/rules";
import { edited, marked } from "../storage/fixtures";

const { bad } = rule.page().examples;
const withVariables = (...names) =>
  `${rule.page().examples.good}${names.map((name) => `\n          - { name: ${name}, value: text }`).join("")}`;

testRule(rule, {
  "accepts keys for another endpoint": withVariables("AWS_ACCESS_KEY_ID", "S3_ENDPOINT"),
  "accepts keys where there is no role": edited(bad, "serviceAccountName: catalogue", "serviceAccountName: other"),
  "removes a lone variable of IRSA": {
    files: marked(withVariables("AWS_ROLE_ARN"), "AWS_ROLE_ARN", "warning: sets neither"),
    fixed: { "remove-variable": { "catalogue.yaml": /^(?![^]*AWS_ROLE_ARN)/ } },
  },
  "accepts both": withVariables("AWS_ROLE_ARN", "AWS_WEB_IDENTITY_TOKEN_FILE"),
});
