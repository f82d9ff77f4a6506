import { volumeHandleInvalid as rule } from "../../../server/rules/storage/volume-handle-invalid";
import { fileSystemExample } from "../../../server/rules/storage/examples";
import { testRule } from "../../support/rules";
import { edited, marked } from "./fixtures";

const handled = (handle) => fileSystemExample({ handle });
const FILE_SYSTEM = "aws_efs_file_system.books";

testRule(rule, {
  "refers to the id": {
    files: marked(handled(`${FILE_SYSTEM}.arn`), "volume_handle", "warning: file system's id"),
    fixed: { "correct-handle": { "main.tf": /volume_handle = aws_efs_file_system\.books\.id/ } },
  },
  "adds the second colon": {
    files: marked(handled('"fs-0a1b2c3d:fsap-0a1b2c3d"'), "volume_handle", "warning: one colon"),
    fixed: { "correct-handle": { "main.tf": /fs-0a1b2c3d::fsap/ } },
  },
  "accepts a path and an access point": handled(`"\${${FILE_SYSTEM}.id}:/books:fsap-0a1b2c3d"`),
  "accepts what is not known": handled("var.handle"),
  "accepts one handle in volumes that no pod mounts together": edited(
    rule.page().examples.bad,
    ", { name: covers, mountPath: /covers }",
    "",
  ),
});
