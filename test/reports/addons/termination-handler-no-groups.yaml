source: https://github.com/aws-ia/terraform-aws-eks-blueprints-addons/issues/170
cause: "The node termination handler is enabled with a list of Auto Scaling group ARNs that comes out empty, so a statement of its IAM policy has no resources."
base: [vpc.tf, eks-20.tf, providers.tf]
files:
  main.tf: |
    module "addons" {
      source  = "aws-ia/eks-blueprints-addons/aws"
      version = "1.22.0"

      cluster_name      = module.eks.cluster_name
      cluster_endpoint  = module.eks.cluster_endpoint
      cluster_version   = module.eks.cluster_version
      oidc_provider_arn = module.eks.oidc_provider_arn

      enable_metrics_server = true

      enable_aws_node_termination_handler   = true
      aws_node_termination_handler_asg_arns = [for g in module.eks.self_managed_node_groups : g.autoscaling_group_arn]
    }
cure:
  - {
      file: eks-20.tf,
      from: "  eks_managed_node_groups = {",
      to: "  self_managed_node_groups = {\n    batch = { ami_type = \"AL2023_x86_64_STANDARD\", instance_type = \"m6i.large\", min_size = 1, desired_size = 1, max_size = 3 }\n  }\n\n  eks_managed_node_groups = {",
    }
error: |
  Error: creating IAM Policy (aws-node-termination-handler-20251104091512417300000001): MalformedPolicyDocument: Policy statement must contain resources.
        status code: 400, request id: 1b7f3c52-6e0a-4d91-a3c8-52f09d7e4b16

    with module.addons.module.aws_node_termination_handler.aws_iam_policy.this[0],
    on .terraform/modules/addons.aws_node_termination_handler/main.tf line 237, in resource "aws_iam_policy" "this":
   237: resource "aws_iam_policy" "this" {
found: iam-policy-malformed
diagnosed: iam-policy-malformed
