/** The tables below are whole for these services, and say nothing of any other. */
export const TABLED_SERVICES: readonly string[] = ["ec2", "elasticloadbalancing", "route53"];

/** How the `arn` of a resource type begins. */
export const ARN_STARTS: Readonly<Record<string, string>> = {
  aws_route53_zone: "arn:aws:route53:::hostedzone/",
  aws_s3_bucket: "arn:aws:s3:::",
};

const VOLUMES = ["ec2:Describe*", "ec2:*Volume*", "ec2:*Snapshot*", "ec2:CreateTags", "ec2:DeleteTags"];
const INTERFACES = ["ec2:*NetworkInterface*", "ec2:*Addresses", "ec2:CreateTags"];
const NODE_READS = ["Instances", "InstanceTypes", "RouteTables", "SecurityGroups", "Subnets", "Volumes*", "Vpcs"].map(
  (noun) => `ec2:Describe${noun}`,
);

const READS = ["ec2:Describe*", "ec2:Get*", "elasticloadbalancing:Describe*"];

const AT_MOST_READS = `AmazonDynamoDBFullAccess AmazonEC2RoleforSSM AmazonRDSFullAccess AmazonSSMFullAccess
  AutoScalingFullAccess SecretsManagerReadWrite`.split(/\s+/);

const UNRELATED = `AmazonEC2ContainerRegistryFullAccess AmazonEC2ContainerRegistryPowerUser
  AmazonEC2ContainerRegistryPullOnly AmazonEC2ContainerRegistryReadOnly AmazonElasticContainerRegistryPublicReadOnly
  AmazonElasticFileSystemClientFullAccess AmazonElasticFileSystemClientReadWriteAccess AmazonPrometheusRemoteWriteAccess
  AmazonS3FullAccess AmazonS3ReadOnlyAccess AmazonSESFullAccess AmazonSNSFullAccess AmazonSQSFullAccess
  AmazonSSMManagedInstanceCore AmazonSSMPatchAssociation AmazonSSMReadOnlyAccess AWSAppMeshEnvoyAccess
  AWSAppMeshFullAccess AWSCertificateManagerFullAccess AWSCertificateManagerReadOnly AWSXRayDaemonWriteAccess
  AWSXrayWriteOnlyAccess CloudWatchFullAccess CloudWatchLogsFullAccess CloudWatchReadOnlyAccess`.split(/\s+/);

/** What a policy allows at most. Source: the AWS Managed Policy Reference. */
export const MANAGED_POLICIES: Readonly<Record<string, readonly string[]>> = {
  AdministratorAccess: ["*"],
  PowerUserAccess: ["*"],
  AmazonEC2FullAccess: ["ec2:*", "elasticloadbalancing:*"],
  ElasticLoadBalancingFullAccess: ["elasticloadbalancing:*", "ec2:Describe*", "ec2:Get*"],
  AmazonRoute53FullAccess: ["route53:*", "ec2:Describe*", "elasticloadbalancing:DescribeLoadBalancers"],
  AmazonRoute53ReadOnlyAccess: ["route53:Get*", "route53:List*", "route53:TestDNSAnswer"],
  AmazonEBSCSIDriverPolicy: VOLUMES,
  AmazonEBSCSIDriverPolicyV2: VOLUMES,
  AmazonEFSCSIDriverPolicy: ["ec2:DescribeAvailabilityZones"],
  AmazonEKSWorkerNodePolicy: NODE_READS,
  AmazonEKSWorkerNodeMinimalPolicy: [],
  AmazonEKS_CNI_Policy: [...INTERFACES, ...NODE_READS, "ec2:DescribeTags"],
  AmazonEKSVPCResourceController: INTERFACES,
  CloudWatchAgentServerPolicy: ["ec2:DescribeVolumes", "ec2:DescribeTags"],
  AmazonEC2ReadOnlyAccess: READS,
  AmazonElasticFileSystemFullAccess: [...INTERFACES, ...READS],
  AmazonEKSServicePolicy: [...INTERFACES, ...READS, "ec2:DeleteTags", "route53:AssociateVPCWithHostedZone"],
  ...Object.fromEntries(AT_MOST_READS.map((name) => [name, READS])),
  ...Object.fromEntries(UNRELATED.map((name) => [name, []])),
};

/** What the eks module attaches to every node role. Source: `main.tf` of its node group submodules. */
export const NODE_POLICIES = [
  "AmazonEKSWorkerNodePolicy",
  "AmazonEKS_CNI_Policy",
  "AmazonEC2ContainerRegistryReadOnly",
];

export const ROUTE53_WRITE = "route53:ChangeResourceRecordSets";
/** It is about no one zone, so a statement that lists zones does not allow it. */
export const LIST_ZONES = "route53:ListHostedZones";
export const ROUTE53_READS = [LIST_ZONES, "route53:ListResourceRecordSets"];
/** Only tag filters need these. */
export const ROUTE53_TAG_READS = ["route53:ListTagsForResource", "route53:ListTagsForResources"];
export const CREATE_VOLUME = "ec2:CreateVolume";
export const CREATE_LOAD_BALANCER = "elasticloadbalancing:CreateLoadBalancer";

/** What the load balancer controller's own policy allows at most. */
export const LB_POLICY = ["elasticloadbalancing:*", "ec2:Describe*", "ec2:*SecurityGroup*", "ec2:*Tags"];

/** Where the controller's repository serves that policy for one release. */
export const LB_POLICY_URL =
  /^https:\/\/raw\.githubusercontent\.com\/kubernetes-sigs\/aws-load-balancer-controller\/(?:refs\/tags\/)?v(\d+\.\d+\.\d+)\/docs\/install\/iam_policy\.json$/;

export const LB_POLICY_FLAGS = ["attach_load_balancer_controller_policy", "attach_aws_lb_controller_policy"];

/**
 * What the `attach_…_policy` flags allow. Any other flag allows nothing in Route 53, and creates no load balancer.
 * Sources: `policies.tf` of the iam module's IRSA submodule, and the policy files of eks-pod-identity.
 */
export const FLAG_POLICIES: Readonly<Record<string, readonly string[]>> = {
  attach_admin_policy: ["*"],
  attach_poweruser_policy: ["*"],
  attach_readonly_policy: ["*:Describe*", "*:Get*", "*:List*"],
  attach_external_dns_policy: [ROUTE53_WRITE, ...ROUTE53_READS, "route53:ListTagsForResource*"],
  attach_cert_manager_policy: [
    ROUTE53_WRITE,
    "route53:GetChange",
    "route53:ListResourceRecordSets",
    "route53:ListHostedZonesByName",
  ],
  attach_ebs_csi_policy: VOLUMES,
  attach_aws_ebs_csi_policy: VOLUMES,
  ...Object.fromEntries(LB_POLICY_FLAGS.map((flag) => [flag, LB_POLICY])),
};

export interface LateAction {
  readonly action: string;
  /** An older action in the same statement of the controller's own policy. */
  readonly beside: string;
}

/** Without this one the controller reconciles no listener whose attributes it reads. Most others serve optional features. */
export const DESCRIBE_LISTENER_ATTRIBUTES = "elasticloadbalancing:DescribeListenerAttributes";

/** Before this release it read those of TCP listeners only. Source: its `pkg/deploy/elbv2/listener_manager.go`. */
export const READS_HTTP_LISTENERS_SINCE = "2.10.1";

/** What the controller calls to choose subnets when none has a role tag. */
export const DESCRIBE_ROUTE_TABLES = "ec2:DescribeRouteTables";

/** From the controller's `docs/install/iam_policy.json`. The generated tables say which releases have each. */
export const LATE_LB_ACTIONS: readonly LateAction[] = (
  [
    ["DescribeTrustStores", "DescribeListeners"],
    ["DescribeListenerAttributes", "DescribeListeners"],
    ["ModifyListenerAttributes", "ModifyLoadBalancerAttributes"],
    ["ec2:GetSecurityGroupsForVpc", "ec2:DescribeVpcs"],
    ["DescribeCapacityReservation", "DescribeListeners"],
    ["ModifyCapacityReservation", "ModifyLoadBalancerAttributes"],
    ["ec2:DescribeIpamPools", "ec2:DescribeVpcs"],
    ["ModifyIpPools", "ModifyLoadBalancerAttributes"],
    ["SetRulePriorities", "ModifyRule"],
    ["ec2:DescribeRouteTables", "ec2:DescribeVpcs"],
  ] as const
).map(([action, beside]) => ({
  action: withService(action),
  beside: withService(beside),
}));

function withService(action: string): string {
  return action.includes(":") ? action : `elasticloadbalancing:${action}`;
}
