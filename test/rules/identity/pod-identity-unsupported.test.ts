import { podIdentityUnsupported as rule } from "../../../server/rules/identity/pod-identity-unsupported";
import { testRule } from "../../support/rules";
import { edited } from "../storage/fixtures";

const { bad } = rule.page().examples;

testRule(rule, {
  "accepts a newer image under the old chart": edited(
    bad,
    '"installCRDs", value = "true"',
    '"image.tag", value = "v0.9.12"',
  ),
  "leaves an association for another account": edited(
    bad,
    'service_account = "external-secrets"',
    'service_account = "web"',
  ),
});
