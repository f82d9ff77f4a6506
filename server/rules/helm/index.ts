import type { Rule } from "../rule";
import { externalDnsOwnerShared } from "./external-dns-owner-shared";
import { helmSetUnescaped } from "./helm-set-unescaped";
import { lbControllerCannotFindVpc } from "./lb-controller-cannot-find-vpc";
import { lbWebhookRace } from "./lb-webhook-race";
import { unknownChartValue } from "./unknown-chart-value";

export const HELM_RULES: readonly Rule[] = [
  unknownChartValue,
  helmSetUnescaped,
  lbControllerCannotFindVpc,
  lbWebhookRace,
  externalDnsOwnerShared,
];
