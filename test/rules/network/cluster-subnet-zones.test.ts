import { clusterSubnetZones } from "../../../server/rules/network/cluster-subnet-zones";
import { testRule } from "../../support/rules";
import { eksModule, marking, RAW_CLUSTER, RAW_NETWORK, vpcModule } from "../../support/terraform-texts";

const inZones = (zones) => ({ "vpc.tf": vpcModule()["vpc.tf"].replace('["eu-north-1a", "eu-north-1b"]', zones) });
const cluster = eksModule("20.37.2");

testRule(clusterSubnetZones, {
  "reports a single subnet": [
    RAW_NETWORK,
    marking(RAW_CLUSTER.replace("aws_subnet.private[*].id", "[aws_subnet.private[0].id]"), "subnet_ids", "error"),
  ],
  "reports a zone id that EKS does not serve": [
    cluster,
    marking(inZones('["use1-az1", "use1-az3"]'), '"use1-az3"', "error"),
  ],
  "only informs of a zone name": [cluster, marking(inZones('["us-east-1a", "us-east-1e"]'), '"us-east-1e"', "info")],
  "goes by the control plane's own subnets": [
    eksModule("20.37.2", "control_plane_subnet_ids = var.ids"),
    inZones('["eu-north-1a"]'),
  ],
  "is silent on zones from a data source": [cluster, inZones("data.aws_availability_zones.all.names")],
  "is silent on zones that are left empty": [cluster, inZones('["", ""]')],
  "accepts two zones": [RAW_NETWORK, RAW_CLUSTER],
  "reports a single id": marking(
    RAW_CLUSTER.replace("aws_subnet.private[*].id", '["subnet-0a1b2c3d"]'),
    "subnet_ids",
    "error",
  ),
  "accepts two ids": RAW_CLUSTER.replace("aws_subnet.private[*].id", '["subnet-0a1b2c3d", "subnet-4e5f6a7b"]'),
});
