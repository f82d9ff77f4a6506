import { providerVersionConflict } from "../../../server/rules/modules/provider-version-conflict";
import { testRule } from "../../support/rules";
import { eksModule, marking } from "../../support/terraform-texts";
import { calling, requiring } from "./support";

const held = (provider, version, words = "") => marking(requiring(provider, version), `"${version}"`, `error${words}`);
const aligned = (files) => ({ "align-provider-version": files });
const VPC_6 = calling("terraform-aws-modules/vpc/aws", 'version = "6.6.0"', "count = 0");

testRule(providerVersionConflict, {
  "raises the root's constraint": {
    files: [held("aws", "~> 5.0", ": release 6.6.0"), VPC_6],
    fixed: aligned({ "versions.tf": 'version = "~> 6.28"' }),
  },
  "lowers it": {
    files: [held("aws", ">= 6.0"), eksModule("~> 20.0")],
    fixed: aligned({ "versions.tf": 'version = "~> 5.95"' }),
  },
  "offers nothing when two modules conflict": {
    files: [marking(eksModule("20.37.2"), '"20.37.2"', "error: module.it"), VPC_6],
    fixed: aligned(null),
  },
  "offers no provider that a module breaks on": {
    files: [held("aws", "~> 5.0"), eksModule("20.8.5"), VPC_6],
    fixed: aligned(null),
  },
  "takes helm's syntax along": {
    files: [
      held("helm", "~> 2.9"),
      calling("./apps"),
      requiring("helm", ">= 3.0", "apps/versions.tf"),
      { "helm.tf": 'provider "helm" {\n  kubernetes {}\n}\n' },
    ],
    fixed: aligned({ "versions.tf": 'version = "~> 3.0"', "helm.tf": "kubernetes = {}" }),
  },
  "accepts an overlap": [requiring("aws", ">= 5.0"), VPC_6],
  "tells providers of one name apart": [requiring("aws", "~> 1.0").replace("hashicorp/", "acme/"), VPC_6],
});
