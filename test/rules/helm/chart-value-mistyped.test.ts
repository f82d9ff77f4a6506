import { chartValueMistyped } from "../../../server/rules/helm/chart-value-mistyped";
import { testRule } from "../../support/rules";
import { autoscaler, certManager, controller, dns, ownChart } from "./support";

const converted = (text) => ({ "convert-value": { "main.tf": text } });

testRule(chartValueMistyped, {
  "converts a text that the schema refuses": {
    files: certManager(`
      values = [yamlencode({ replicaCount = "2" })]
      #                      ^^^^^^^^^^^^ error: takes a number for "replicaCount" and gets a string`),
    fixed: converted(/replicaCount = 2 /),
    safe: { "convert-value": true },
  },
  "does not hold a map's values to the type of a list's items": dns(`
    values = [yamlencode({ extraArgs = { events = true, zone-id-filter = ["Z1"] } })]`),
  "holds the list's items to it": {
    files: dns("values = [yamlencode({ extraArgs = [true] })]"),
    says: "takes a string",
  },
  "names the choices of a schema": {
    files: dns(`
      values = ["policy: upsert"]
      #          ^^^^^^ error: "upsert-only"`),
    fixed: { "convert-value": null },
  },
  "makes a list of one": {
    files: dns(
      `
      set = [{ name = "domainFilters", value = "a.example" }]
      #                                        ^^^^^^^^^^^ warning: takes a list`,
      "1.14.3",
    ),
    fixed: converted(/name = "domainFilters\[0\]"/),
  },
  "knows that the text false is true": {
    files: controller(`
      values = [yamlencode({ serviceAccount = { create = "false" } })]
      #                                         ^^^^^^ warning: counts as true`),
    fixed: converted(/create = false/),
    safe: { "convert-value": false },
  },
  "reports a list where the templates take keys and values": autoscaler(`
    values = ["extraArgs: [--expander=priority]"]
    #          ^^^^^^^^^ warning: takes a map`),
  "judges the user's own chart by its templates and its schema": ownChart(
    `
    values = [yamlencode({ debug = "false", replicaCount = 1.5 })]
    #                      ^^^^^ warning
    #                                       ^^^^^^^^^^^^ error: a whole number`,
    '#- shop/values.schema.json\n{ "properties": { "replicaCount": { "$ref": "#/$defs/n" } }, "$defs": { "n": { "type": "integer" } } }',
  ),
  "is silent where a template takes either type": dns('values = ["provider: aws"]', "1.14.3"),
  "is silent on what set converts, on empty and unknown values": [
    certManager('set = [{ name = "replicaCount", value = "2" }, { name = "installCRDs", value = "${var.a}e" }]'),
    controller('values = ["{ tolerations: {}, nodeSelector: [] }"]'),
  ],
  "is silent on a value that a later one replaces": certManager(`values = ["replicaCount: two", "replicaCount: 2"]`),
  "is silent past the tables": certManager('values = ["replicaCount: two"]', "v1.99.0"),
});
