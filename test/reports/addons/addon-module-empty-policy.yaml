source: https://github.com/aws-ia/terraform-aws-eks-blueprints-addon/pull/17
cause: "Version 1.1.0 of the blueprints-addon module is given only a managed policy while create_policy stays at its default, true, so it tries to create an IAM policy with no statements."
base: [vpc.tf, eks-20.tf, providers.tf]
files:
  main.tf: |
    module "ebs_role" {
      source  = "aws-ia/eks-blueprints-addon/aws"
      version = "1.1.0"

      create_release = false

      create_role = true
      role_name   = "shop-ebs-csi"
      role_policies = {
        ebs = "arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"
      }

      oidc_providers = {
        shop = {
          provider_arn    = module.eks.oidc_provider_arn
          namespace       = "kube-system"
          service_account = "ebs-csi-controller-sa"
        }
      }
    }

    resource "aws_eks_addon" "ebs_csi" {
      cluster_name             = module.eks.cluster_name
      addon_name               = "aws-ebs-csi-driver"
      service_account_role_arn = module.ebs_role.iam_role_arn

      depends_on = [module.eks]
    }
cure:
  - { file: main.tf, from: "  create_release = false\n", to: "  create_release = false\n  create_policy  = false\n" }
error: |
  Error: creating IAM Policy (shop-ebs-csi-20251104101733602100000002): MalformedPolicyDocument: Syntax errors in policy.
        status code: 400, request id: 9d24e6a1-3b5c-47f8-b0e2-7a61c8d5f304

    with module.ebs_role.aws_iam_policy.this[0],
    on .terraform/modules/ebs_role/main.tf line 237, in resource "aws_iam_policy" "this":
   237: resource "aws_iam_policy" "this" {
found: iam-policy-malformed
diagnosed: iam-policy-malformed
