import { kubernetesRelease } from "../../facts/calendar";
import { isBottlerocketTooOld } from "../../facts/machine-images";
import { unpinImage } from "../../fixes/clusters/image-choices";
import { type ImageChoice, imageChoicesOf, namesMissingAl2 } from "../../model/clusters/image-choices";
import { ownVersionOf } from "../../model/clusters/versions";
import { nodeGroupExample } from "../examples";
import { defineRule, type Fault } from "../rule";

/** Standard support lasts 14 months, and images come out a few weeks before it starts. */
const MONTHS_OF_IMAGES = 16;

const pinning = (release: string): string =>
  nodeGroupExample(
    `ami_type            = "AL2023_x86_64_STANDARD"\n        ami_release_version = "${release}"`,
    "1.33",
  );

export const amiReleaseMismatch = defineRule({
  id: "ami-release-mismatch",
  severity: "error",
  page: () => ({
    summary: "Nodes are pinned to an AMI release that does not exist for their version of Kubernetes.",
    why: `A managed group's release, such as \`1.32.3-20250519\`, is built for one minor version, and EKS refuses it for another.
      A Karpenter alias such as \`al2023@v20240807\` finds no image for a version that came out after that day, and neither does
      an older release of Bottlerocket.`,
    exceptions: `Silent for a release of Bottlerocket after 1.26, where the tables end. Only an info for an \`aws_eks_node_group\` with no
      \`version\`, which keeps running on its old one.`,
    symptoms: [
      {
        example:
          "InvalidParameterException: Requested release version 1.32.3-20250519 is not valid for kubernetes version 1.33",
        pattern: /release version \S+ is (?:not valid|invalid)/i,
        cause: "usual",
      },
    ],
    outsideTheFiles:
      "List the releases with `aws ssm get-parameters-by-path --recursive --path /aws/service/eks/optimized-ami/VERSION`.",
    examples: { bad: pinning("1.32.3-20250519"), good: pinning("1.33.0-20250519") },
    references: [
      "https://docs.aws.amazon.com/eks/latest/APIReference/API_UpdateNodegroupVersion.html",
      "https://karpenter.sh/docs/concepts/nodeclasses/",
    ],
  }),
  fixes: {
    "unpin-ami-release": { safety: "unsafe", description: "Takes the latest release, which replaces the nodes." },
  },
  *check(stack) {
    for (const choice of imageChoicesOf(stack)) {
      const { subject, field } = choice;
      const fault = ofRelease(choice) ?? ofAlias(choice);
      if (!fault) continue;
      yield {
        ...fault,
        subject,
        at: field.place,
        related: [subject.cluster && { at: subject.cluster.version.place, message: "The cluster's version." }],
        fixes: () => [{ id: "unpin-ami-release", title: "Take the latest AMI release", patch: unpinImage(choice) }],
      };
    }
  },
});

type Mismatch = Pick<Fault, "message" | "severity">;

function ofRelease({ subject, kind, text, builtFor, wantedFor }: ImageChoice): Mismatch | undefined {
  if (kind !== "release" || !wantedFor) return undefined;
  if (builtFor ? builtFor === wantedFor : !isBottlerocketTooOld(text, wantedFor)) return undefined;
  const origin = builtFor ? `is for Kubernetes ${builtFor}` : `is older than Kubernetes ${wantedFor}`;
  const staysBehind = "form" in subject && subject.form === "resource" && ownVersionOf(subject).isAbsent;
  return {
    severity: staysBehind ? "info" : "error",
    message: `AMI release ${text} ${origin}, so EKS will refuse it for ${subject.label} on ${wantedFor}.`,
  };
}

function ofAlias(choice: ImageChoice): Mismatch | undefined {
  const { subject, kind, text, wantedFor = "" } = choice;
  if (kind !== "alias" || namesMissingAl2(choice)) return undefined;
  if (!isDatedBefore(text, wantedFor) && !isBottlerocketTooOld(text, wantedFor)) return undefined;
  return {
    severity: "warning",
    message: `${text} is older than Kubernetes ${wantedFor}, so ${subject.label} finds no image and starts no node.`,
  };
}

function isDatedBefore(alias: string, kubernetes: string): boolean {
  const built = /@v(\d{4})(\d\d)\d\d$/.exec(alias);
  const ends = /^(\d+)-(\d+)/.exec(kubernetesRelease(kubernetes)?.standardEnds ?? "");
  return built !== null && ends !== null && monthOf(ends) - monthOf(built) > MONTHS_OF_IMAGES;
}

function monthOf([, year, month]: RegExpExecArray): number {
  return Number(year) * 12 + Number(month);
}
