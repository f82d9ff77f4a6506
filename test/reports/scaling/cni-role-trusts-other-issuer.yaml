source: https://blog.gitcode.com/61f4330e8bdc3ab7b006b59f97345fa5.html
cause: "The VPC CNI's role trusts a fixed OIDC provider that is not this cluster's, so aws-node gets no credentials and never becomes ready."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  eks-21.tf: |
    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "~> 21.10"

      name                                     = "shop"
      kubernetes_version                       = "1.34"
      endpoint_public_access                   = true
      enable_cluster_creator_admin_permissions = true
      vpc_id                                   = module.vpc.vpc_id
      subnet_ids                               = module.vpc.private_subnets
      node_security_group_tags                 = { "karpenter.sh/discovery" = "shop" }

      addons = {
        coredns                = {}
        eks-pod-identity-agent = { before_compute = true }
        kube-proxy             = {}
        vpc-cni                = { before_compute = true, service_account_role_arn = aws_iam_role.cni.arn }
      }

      eks_managed_node_groups = {
        main = { instance_types = ["m6i.large"], min_size = 2, desired_size = 2, max_size = 4 }
      }
    }
  cni.tf: |
    data "aws_caller_identity" "this" {}

    locals {
      issuer = "oidc.eks.eu-west-1.amazonaws.com/id/7C1E5A90B3D24F68A1C07E92D4B6F385"
    }

    resource "aws_iam_role" "cni" {
      name = "shop-cni"
      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = "sts:AssumeRoleWithWebIdentity"
          Principal = { Federated = "arn:aws:iam::${data.aws_caller_identity.this.account_id}:oidc-provider/${local.issuer}" }
          Condition = {
            StringEquals = {
              "${local.issuer}:aud" = "sts.amazonaws.com"
              "${local.issuer}:sub" = "system:serviceaccount:kube-system:aws-node"
            }
          }
        }]
      })
    }

    resource "aws_iam_role_policy_attachment" "cni" {
      role       = aws_iam_role.cni.name
      policy_arn = "arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy"
    }
cure:
  - file: cni.tf
    from: '"oidc.eks.eu-west-1.amazonaws.com/id/7C1E5A90B3D24F68A1C07E92D4B6F385"'
    to: "module.eks.oidc_provider"
error: |
  Checking for IPAM connectivity...
missed: "The files do not show the cluster's issuer, from which this one may have been copied, so it is an info."
