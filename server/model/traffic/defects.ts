import type { Field } from "../../evaluate/field";
import type { Frontend } from "./frontends";
import type { Setting } from "./mismatches";

/** Something in an Ingress or a Service that its load balancer refuses, ignores, or cannot serve. */
export interface Defect {
  readonly field: Field;
  /** A sentence about the frontend, without its subject. */
  readonly problem: string;
  /** The controller builds no load balancer. */
  readonly isRefused?: true;
  /** The user may have intended it. */
  readonly isDoubtful?: boolean;
  /** The annotation's key that was meant. */
  readonly meantKey?: string;
  /** A part of the error text that users meet. */
  readonly sign?: string;
  /** What it shares with other defects that one cure ends. */
  readonly cause?: string;
  readonly cure?: Setting;
}

export type Check = (frontend: Frontend) => Defect | undefined;

export function defectsOf(frontend: Frontend, checks: readonly Check[]): Defect[] {
  return checks.flatMap((check) => check(frontend) ?? []);
}
