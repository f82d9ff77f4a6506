import { AWS_ERRORS } from "./known-errors/aws";
import { CONTROLLER_ERRORS } from "./known-errors/controllers";
import { DELIVERY_ERRORS } from "./known-errors/delivery";
import { HELM_ERRORS } from "./known-errors/helm";
import { KUBERNETES_ERRORS } from "./known-errors/kubernetes";
import { POD_ERRORS } from "./known-errors/pods";
import type { KnownError } from "./known-errors/row";
import { STORAGE_ERRORS } from "./known-errors/storage";
import { TERRAFORM_ERRORS } from "./known-errors/terraform";
import { TRAFFIC_ERRORS } from "./known-errors/traffic";

export type { KnownError };

export const KNOWN_ERRORS: readonly KnownError[] = [
  ...AWS_ERRORS,
  ...KUBERNETES_ERRORS,
  ...POD_ERRORS,
  ...CONTROLLER_ERRORS,
  ...TRAFFIC_ERRORS,
  ...STORAGE_ERRORS,
  ...DELIVERY_ERRORS,
  ...HELM_ERRORS,
  ...TERRAFORM_ERRORS,
];
