source: https://github.com/maddevsio/aws-eks-base/issues/112
cause: "The CoreDNS add-on depends only on the cluster, so it is created before any node exists and comes up DEGRADED, which this provider version takes as a failure."
files:
  versions.tf: |
    terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "~> 3.61.0" }
      }
    }

    provider "aws" {
      region = "eu-west-1"
    }
  vpc.tf: |
    module "vpc" {
      source  = "terraform-aws-modules/vpc/aws"
      version = "3.7.0"

      name               = "shop"
      cidr               = "10.0.0.0/16"
      azs                = ["eu-west-1a", "eu-west-1b"]
      private_subnets    = ["10.0.0.0/20", "10.0.16.0/20"]
      public_subnets     = ["10.0.48.0/24", "10.0.49.0/24"]
      enable_nat_gateway = true

      enable_dns_hostnames = true

      public_subnet_tags = { "kubernetes.io/role/elb" = 1 }
      private_subnet_tags = {
        "kubernetes.io/role/internal-elb" = 1
        "karpenter.sh/discovery"          = "shop"
      }
    }
  eks.tf: |
    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "17.20.0"

      cluster_name    = "shop"
      cluster_version = "1.34"
      vpc_id          = module.vpc.vpc_id
      subnets         = module.vpc.private_subnets
      manage_aws_auth = false

      node_groups = {
        main = { instance_types = ["m6i.large"], min_capacity = 2, desired_capacity = 2, max_capacity = 4 }
      }
    }

    resource "aws_eks_addon" "vpc_cni" {
      cluster_name      = module.eks.cluster_id
      resolve_conflicts = "OVERWRITE"
      addon_name        = "vpc-cni"
    }

    resource "aws_eks_addon" "kube_proxy" {
      cluster_name      = module.eks.cluster_id
      resolve_conflicts = "OVERWRITE"
      addon_name        = "kube-proxy"
    }

    resource "aws_eks_addon" "coredns" {
      cluster_name      = module.eks.cluster_id
      resolve_conflicts = "OVERWRITE"
      addon_name        = "coredns"
    }
cure:
  - file: eks.tf
    from: "addon_name        = \"coredns\"\n"
    to: "addon_name        = \"coredns\"\n\n  depends_on = [module.eks]\n"
error: |
  Error: unexpected EKS Add-On (shop:coredns) state returned during creation: unexpected state 'DEGRADED', wanted target 'ACTIVE'. last error: %!s(<nil>)
  [WARNING] Running terraform apply again will remove the kubernetes add-on and attempt to create it again effectively purging previous add-on configuration

    with aws_eks_addon.coredns,
missed: "Later providers wait while an add-on is DEGRADED, and the nodes come in that time."
diagnosed: addon-degraded
