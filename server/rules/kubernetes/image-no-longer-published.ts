import { followImage } from "../../fixes/kubernetes/images";
import { type MovedImage, movedImagesOf } from "../../model/kubernetes/images";
import { defineRule, type Fault } from "../rule";

const GONE = String.raw`(?<image>bitnami/[\w.-]{1,80}|kubebuilder/kube-rbac-proxy)`;

const example = (image: string): string => `
    #- cache.yaml
    apiVersion: v1
    kind: Pod
    metadata:
      name: cache
    spec:
      containers:
        - name: memcached
          image: ${image}`;

export const imageNoLongerPublished = defineRule({
  id: "image-no-longer-published",
  severity: "error",
  page: () => ({
    summary: "A pod pulls an image that its publisher has withdrawn.",
    why: `Bitnami moved its versioned images to \`bitnamilegacy/\` in 2025 and closed its mirror on ECR in 2026, and
  \`gcr.io/kubebuilder/kube-rbac-proxy\` is gone. Nodes that hold a copy go on working, so the fault shows on the next new
  node. It is a warning for the default image of a Bitnami chart from before the move, and info for \`k8s.gcr.io\`, which is
  frozen but redirects.`,
    exceptions: `Silent on \`:latest\` of a Bitnami image on Docker Hub, on digests, on mirrors of your own, on charts that are unpinned or
  not in the table, and where Kustomize replaces the image. Suppress it if your nodes pull through a cache that keeps it.`,
    symptoms: [
      {
        example: 'Failed to pull image "docker.io/bitnami/memcached:1.6.21": not found',
        pattern: new RegExp(
          String.raw`(?:Failed to pull|Back-off pulling) image \\?"(?:(?:[\w-]{1,20}\.)?docker\.io/|public\.ecr\.aws/|gcr\.io/)?${GONE}`,
        ),
        cause: "sole",
      },
      {
        example: "manifest for bitnami/memcached:1.6.21 not found: manifest unknown",
        pattern: new RegExp(String.raw`${GONE}:[\w.-]{1,128}:? (?:not found|manifest unknown)`),
        cause: "usual",
      },
    ],
    outsideTheFiles: `The image may be the default of a chart or of one of its dependencies. \`helm get manifest\` shows every image that
  a release pulls.`,
    examples: { bad: example("bitnami/memcached:1.6.21"), good: example("memcached:1.6.21") },
    references: [
      "https://github.com/bitnami/charts/issues/35164",
      "https://github.com/kubernetes-sigs/kubebuilder/discussions/3907",
    ],
  }),
  fixes: {
    "use-moved-image": {
      safety: "unsafe",
      description: `Pulls the same tag from where it lies now. Legacy images get no more updates. For a Bitnami chart it also sets
\`global.security.allowInsecureImages\`; exporters and init containers that the chart adds need the same change by hand.`,
    },
  },
  check: (stack) => movedImagesOf(stack).map(faultOf),
});

function faultOf(image: MovedImage): Fault<"use-moved-image"> {
  const { subject, at, name, tag, move } = image;
  const pulled = tag === undefined ? `its chart's default tag of ${name}` : `${name}:${tag}`;
  const effect = move.stillPulls ? "it depends on a redirect" : "new pods stay in ImagePullBackOff";
  return {
    subject,
    at,
    severity: move.stillPulls ? "info" : tag === undefined ? "warning" : "error",
    message: `${subject.label} pulls ${pulled}, which ${move.fate}, so ${effect}.`,
    about: { image: [name.split("/").slice(-2).join("/")] },
    fixes: () => [
      { id: "use-moved-image", title: `Pull ${name.replace(move.from, move.to)}`, patch: followImage(image) },
    ],
  };
}
