import type { Rule } from "../rule";
import { externalDnsOwnerShared } from "./external-dns-owner-shared";
import { helmSetUnescaped } from "./helm-set-unescaped";
import { lbControllerCannotFindVpc } from "./lb-controller-cannot-find-vpc";
import { lbWebhookRace } from "./lb-webhook-race";

export const HELM_RULES: readonly Rule[] = [
  helmSetUnescaped,
  lbControllerCannotFindVpc,
  lbWebhookRace,
  externalDnsOwnerShared,
];
