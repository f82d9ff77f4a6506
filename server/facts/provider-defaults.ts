/**
 * What a resource does with an argument that is null or left out, by the resource's type and the argument's path.
 * Sources: the aws provider's pages on `aws_eks_cluster` and `aws_subnet`, and CreateCluster in the EKS API reference.
 */
export const PROVIDER_DEFAULTS: Readonly<Record<string, string | boolean>> = {
  "aws_eks_cluster.access_config.authentication_mode": "CONFIG_MAP",
  "aws_eks_cluster.vpc_config.endpoint_private_access": false,
  "aws_eks_cluster.vpc_config.endpoint_public_access": true,
  "aws_subnet.map_public_ip_on_launch": false,
};
