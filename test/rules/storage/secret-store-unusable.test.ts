import { secretStoreUnusable as rule } from "../../../server/rules/storage/secret-store-unusable";
import { testRule } from "../../support/rules";
import { edited, marked } from "./fixtures";

const { bad } = rule.page().examples;
const shared = (conditions) => `
  #- secrets.yaml
  apiVersion: external-secrets.io/v1
  kind: ClusterSecretStore
  metadata: { name: aws }
  spec: { conditions: [${conditions}] }
  ---
  apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: { name: db, namespace: books }
  spec: { secretStoreRef: { kind: ClusterSecretStore, name: aws } }`;

testRule(rule, {
  "accepts the default class": edited(bad, "controller: books", "controller: default"),
  "accepts the operator's class": edited(
    bad,
    "  spec:\n    chart:",
    "  spec:\n    values: { controllerClass: books }\n    chart:",
  ),
  "reports a namespace that the conditions leave out": marked(
    shared("{ namespaces: [till] }"),
    "books",
    "warning: do not list",
  ),
  "accepts one that they list": shared("{ namespaces: [till] }, { namespaces: [books] }"),
  "accepts a selector": shared("{ namespaces: [till] }, { namespaceSelector: {} }"),
});
