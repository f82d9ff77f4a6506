import { addDependency } from "../../fixes/terraform/order";
import { type MissedInjection, missedInjectionsOf } from "../../model/traffic/injection";
import { defineRule, type Fault } from "../rule";

const example = (key: string): string => `
    #- shop.yaml
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      ${key}:
        istio-injection: enabled`;

export const sidecarNotInjected = defineRule({
  id: "sidecar-not-injected",
  severity: "warning",
  page: () => ({
    summary: "Istio's injector does not act on pods that need it, or is told in the wrong place.",
    why: `The injector reads a namespace's labels, and a pod's own labels and annotations, not those of its Deployment. The pods of Istio's gateway
  chart have the image \`auto\` until it replaces that. If they are made before istiod runs, or where injection is disabled, they never start.`,
    exceptions: "The order is judged only where one root installs both releases.",
    symptoms: [
      { example: 'Failed to pull image "auto"', pattern: /pull(?:ing)? image \\?"(?<image>auto)\\?"/, cause: "usual" },
    ],
    outsideTheFiles:
      "Check that istiod is ready and that the control plane reaches it on port 15017, then delete the gateway's pods.",
    examples: { bad: example("annotations"), good: example("labels") },
    references: ["https://istio.io/latest/docs/setup/additional-setup/sidecar-injection/"],
  }),
  fixes: {
    "depend-on-istiod": { safety: "safe", description: "Adds istiod's release to the gateway's `depends_on`." },
  },
  check: (stack) => missedInjectionsOf(stack).map(faultOf),
});

function faultOf(missed: MissedInjection): Fault<"depend-on-istiod"> {
  const { subject } = missed;
  if (missed.reason === "too early") {
    const [later, earlier] = [subject.declaration, missed.istiod.declaration];
    return {
      subject,
      at: subject.place,
      firstApplyOnly: true,
      message: `${subject.label} does not wait for ${missed.istiod.label}, so on a first apply its pods can keep the image "auto" and never start.`,
      fixes: () => [
        {
          id: "depend-on-istiod",
          title: `Wait for ${missed.istiod.label}`,
          patch: later && earlier && addDependency(later, earlier),
        },
      ],
    };
  }
  const at = missed.field.keyPlace;
  if (missed.reason === "switched off")
    return {
      subject,
      at,
      message: `${subject.label} disables injection, so the pods of ${missed.gateway.label} keep the image "auto" and never start.`,
    };
  const place =
    missed.reason === "as an annotation"
      ? "as an annotation, and Istio reads only the label"
      : "on itself, and Istio reads it only on the pod template";
  return { subject, at, message: `${subject.label} has ${missed.field.name ?? ""} ${place}.`, about: { image: [] } };
}
