import { misplacedBucketsOf } from "../../model/storage/buckets";
import { faultFrom } from "../mistakes";
import { defineRule } from "../rule";

const example = (region: string): string => `
  #- main.tf
  provider "aws" {
    region = "eu-west-1"
  }

  provider "kubectl" {
    host = var.host
  }

  resource "aws_s3_bucket" "covers" {
    bucket = "books-covers"
  }

  resource "kubectl_manifest" "covers" {
    yaml_body = file("\${path.module}/covers.yaml")
  }

  #- covers.yaml
  apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: covers
  spec:
    capacity: { storage: 1Gi }
    accessModes: [ReadOnlyMany]
    mountOptions:
      - region ${region}
    csi:
      driver: s3.csi.aws.com
      volumeHandle: covers
      volumeAttributes: { bucketName: books-covers }
`;

export const bucketMisnamed = defineRule({
  id: "bucket-misnamed",
  severity: "warning",
  page: () => ({
    summary: "An S3 volume or Velero is given its bucket's ARN for its name, or another region.",
    why: "Requests are signed for the region that is given, and S3 answers one for another region's bucket with a redirect that neither follows.",
    exceptions: "Silent when the files do not make the bucket, or leave its region to the environment.",
    symptoms: [
      {
        example: "Client error: Wrong region (expecting eu-west-1)",
        pattern: /Wrong region|PermanentRedirect|BucketRegionError|AuthorizationHeaderMalformed/i,
        cause: "usual",
      },
    ],
    outsideTheFiles: "`aws s3api get-bucket-location` gives the bucket's region.",
    examples: { bad: example("us-west-2"), good: example("eu-west-1") },
    references: ["https://github.com/awslabs/mountpoint-s3/blob/main/doc/CONFIGURATION.md#region-detection"],
  }),
  fixes: {
    "name-bucket": {
      safety: "unsafe",
      description: "Refers to the bucket's name, or writes its region. The bucket then comes into use.",
    },
  },
  check: (stack) => misplacedBucketsOf(stack).map((mistake) => faultFrom(mistake, "name-bucket")),
});
