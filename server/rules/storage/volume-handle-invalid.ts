import type { Field } from "../../evaluate/field";
import { S3_CSI } from "../../facts/storage";
import { correct, type Patch, referTo, rewriteText } from "../../fixes/write";
import { malformedHandlesOf, sharedHandlesOf } from "../../model/storage/handles";
import { defineRule } from "../rule";
import { bucketExample, podExample } from "./examples";

const example = (handle: string): string => `
  #- catalogue.yaml${bucketExample("data")}${bucketExample("covers", { handle })}${podExample("", ["data", "covers"])}`;

export const volumeHandleInvalid = defineRule({
  id: "volume-handle-invalid",
  severity: "warning",
  page: () => ({
    summary: "Two volumes of one pod have the same `volumeHandle`, or one of EFS is not a file system's id.",
    why: `The kubelet knows a volume by its driver and its handle. It mounts one of the two, waits for the other, and the pod stays in
      \`ContainerCreating\`. For S3 the handle is any unique name. For EFS it is \`FILE-SYSTEM:PATH:ACCESS-POINT\`, with ids and not ARNs, so an access
      point alone follows two colons. Give each volume its own path or access point.`,
    exceptions: "A shared handle counts only where both volumes, their claims and the pod are in the files.",
    symptoms: [
      {
        example: "volume ID 'fsap-0a1b' is invalid: Expected a file system ID",
        pattern: /volume ID '\S{1,300}' (?:is invalid|has an invalid)/,
        cause: "sole",
      },
      {
        example:
          "unmounted volumes=[covers], unattached volumes=[], failed to process volumes=[covers]: context deadline exceeded",
        pattern: /unmounted volumes=\[[^\]]{1,300}\], unattached volumes=|Failed to receive mount options from/,
        cause: "possible",
      },
    ],
    outsideTheFiles:
      "This text shows for any mount that does not finish. Diagnose the log of the driver's pod on that node.",
    examples: { bad: example("data"), good: example("covers") },
    references: ["https://github.com/awslabs/mountpoint-s3-csi-driver/blob/main/docs/TROUBLESHOOTING.md"],
  }),
  fixes: {
    "correct-handle": { safety: "unsafe", description: "Refers to the file system's id, or adds the second colon." },
    "use-own-handle": {
      safety: "unsafe",
      description:
        "Gives an S3 volume its own name as its handle. The field cannot change in place, so the volume must be made again.",
    },
  },

  *check(stack) {
    for (const { source, defect } of malformedHandlesOf(stack)) {
      const { object, handle } = source;
      const problem =
        defect === "one colon"
          ? "has one colon before the access point, which makes it a path"
          : "does not begin with a file system's id";
      yield {
        subject: object,
        at: handle.keyPlace,
        message: `The ${handle.name ?? ""} of ${object.label} ${problem}, so the EFS driver cannot use it.`,
        fixes: () => [
          {
            id: "correct-handle",
            title: "Correct the handle",
            patch: defect === "one colon" ? rewriteText(handle, ":", "::") : withId(handle),
          },
        ],
      };
    }
    for (const { pod, first, second } of sharedHandlesOf(stack)) {
      const { object, handle, driver } = second;
      const name = driver.is(S3_CSI) ? object.name.string() : undefined;
      const own = name !== undefined && handle.is(name) ? `${name}-2` : name;
      yield {
        subject: object,
        at: handle.place,
        message: `${object.label} has the same volumeHandle as ${first.object.label}, so the kubelet mounts only one, and ${pod.workload.label} never starts.`,
        related: [
          { at: first.handle.place, message: "The other volume." },
          { at: pod.workload.place, message: "This mounts both." },
        ],
        fixes: () =>
          own === undefined
            ? []
            : [{ id: "use-own-handle", title: `Use the handle ${own}`, patch: correct(handle, own) }],
      };
    }
  },
});

function withId(handle: Field): Patch {
  const [{ module }, system] = [handle.keyPlace, handle.reference?.target];
  const id = module && system?.type === "aws_efs_file_system" ? referTo(system, ["id"], module) : undefined;
  return id && correct(handle, id);
}
