source: https://github.com/terraform-aws-modules/terraform-aws-eks/issues/2682
cause: "aws-auth gets an Identity Center role ARN straight from aws_iam_roles, path included, so it never matches and developers are unauthorized."
base: [vpc.tf]
files:
  providers.tf: |
    terraform {
      required_providers {
        aws        = { source = "hashicorp/aws", version = "~> 5.95" }
        kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
      }
    }

    provider "aws" {
      region = "eu-west-1"
    }

    data "aws_eks_cluster_auth" "this" {
      name = module.eks.cluster_name
    }

    provider "kubernetes" {
      host                   = module.eks.cluster_endpoint
      cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)
      token                  = data.aws_eks_cluster_auth.this.token
    }
  eks.tf: |
    data "aws_caller_identity" "current" {}

    data "aws_iam_roles" "developers" {
      name_regex = "AWSReservedSSO_AWSPowerUserAccess_.*"
    }

    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "19.15.3"

      cluster_name                    = "shop"
      cluster_version                 = "1.34"
      cluster_endpoint_private_access = true
      cluster_endpoint_public_access  = true
      vpc_id                          = module.vpc.vpc_id
      subnet_ids                      = module.vpc.private_subnets

      manage_aws_auth_configmap = true

      aws_auth_roles = [
        {
          rolearn  = tolist(data.aws_iam_roles.developers.arns)[0]
          username = "developers"
          groups   = ["system:masters"]
        },
      ]

      eks_managed_node_groups = {
        main = { instance_types = ["m6i.large"], min_size = 2, desired_size = 2, max_size = 4 }
      }
    }
cure:
  - file: eks.tf
    from: "tolist(data.aws_iam_roles.developers.arns)[0]"
    to: '"arn:aws:iam::${data.aws_caller_identity.current.account_id}:role/${tolist(data.aws_iam_roles.developers.names)[0]}"'
found: aws-auth-arn-has-path
