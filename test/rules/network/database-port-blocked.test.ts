import { databasePortBlocked } from "../../../server/rules/network/database-port-blocked";
import { testRule } from "../../support/rules";
import { saying, securityGroupModule, withNodeGroup } from "../../support/terraform-texts";

const guard = securityGroupModule(
  'ingress_with_source_security_group_id = [{ rule = "mysql-tcp", source_security_group_id = module.eks.cluster_primary_security_group_id }]',
);

testRule(databasePortBlocked, {
  "finds the primary group, which the module's nodes lack": saying("port 3306", [
    guard,
    withNodeGroup("21.3.0", "min_size = 1"),
  ]),
  "accepts a group that nothing carries": databasePortBlocked
    .page()
    .examples.bad.replace(/resource "aws_db_instance"[^}]*\}/, ""),
  "accepts nodes that carry it": [guard, withNodeGroup("21.3.0", "attach_cluster_primary_security_group = true")],
});
