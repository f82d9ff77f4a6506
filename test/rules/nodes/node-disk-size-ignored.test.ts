import { nodeDiskSizeIgnored } from "../../../server/rules/nodes/node-disk-size-ignored";
import { testRule } from "../../support/rules";
import { marking, withNodeGroup } from "../../support/terraform-texts";

const FIX = "use-block-device-mappings";

testRule(nodeDiskSizeIgnored, {
  "moves the size to Bottlerocket's data volume": {
    files: marking(
      withNodeGroup("20.37.2", 'ami_type  = "BOTTLEROCKET_x86_64"\ndisk_size = 80'),
      "disk_size",
      "warning",
    ),
    fixed: {
      [FIX]: {
        "eks.tf": `
          block_device_mappings = {
            xvdb = {
              device_name = "/dev/xvdb"
              ebs = {
                volume_size = 80
              }
            }
          }`,
      },
    },
  },
  "reports the defaults on v18": marking(
    withNodeGroup("18.31.2", "", "eks_managed_node_group_defaults = { disk_size = 50 }"),
    "disk_size",
    "warning",
  ),
  "accepts the same size in a mapping": withNodeGroup(
    "20.37.2",
    "disk_size = 80\n\nblock_device_mappings = { a = { ebs = { volume_size = 80 } } }",
  ),
  "accepts no launch template": withNodeGroup("20.37.2", "disk_size = 80\n\nuse_custom_launch_template = false"),
  "accepts a plain node group": 'resource "aws_eks_node_group" "a" {\n  disk_size = 80\n}',
  "only notes the size that nodes get anyway": marking(withNodeGroup("20.37.2", "disk_size = 20"), "disk_size", "info"),
  "moves the size into a mapping that has none": {
    files: marking(
      withNodeGroup(
        "20.37.2",
        'disk_size = 80\n\nblock_device_mappings = { root = { device_name = "/dev/xvda", ebs = { encrypted = true } } }',
      ),
      "disk_size",
      "warning",
    ),
    fixed: { "use-block-device-mappings": { "eks.tf": /encrypted = true, volume_size = 80/ } },
  },
});
