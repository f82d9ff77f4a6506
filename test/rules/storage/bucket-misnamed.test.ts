import { bucketMisnamed as rule } from "../../../server/rules/storage/bucket-misnamed";
import { testRule } from "../../support/rules";
import { block, cases, release, workspace } from "../identity/parts";
import { edited } from "./fixtures";

const velero = (region) =>
  workspace(
    block('resource "aws_s3_bucket" "backups"', 'bucket = "backups"') +
      release(
        "velero",
        'repository = "https://vmware-tanzu.github.io/helm-charts"',
        'chart = "velero"',
        `values = [yamlencode({ configuration = { backupStorageLocation = [{ bucket = aws_s3_bucket.backups.id, config = { region = "${region}" } }] } })]`,
      ),
  );

testRule(
  rule,
  cases({
    "a bucket's ARN": [edited(velero("eu-west-1"), "backups.id", "backups.arn"), "takes the name"],
    "Velero in another region": [velero("us-east-1"), "it is in eu-west-1"],
    "Velero in the bucket's region": [velero("eu-west-1")],
    "a bucket that is not in the files": [
      edited(rule.page().examples.bad, "bucketName: books-covers", "bucketName: shared"),
    ],
  }),
);
