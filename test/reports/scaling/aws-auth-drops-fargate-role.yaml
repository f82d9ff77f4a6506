source: https://blog.gitcode.com/39475095bdddf3e4a70e07c7fc59e0f8.html
cause: "Terraform manages aws-auth without the Fargate pod execution role, so it overwrites the entry that EKS added and Fargate pods stop being scheduled."
base: [vpc.tf]
files:
  providers.tf: |
    terraform {
      required_providers {
        aws        = { source = "hashicorp/aws", version = "~> 5.95" }
        helm       = { source = "hashicorp/helm", version = "~> 2.17" }
        kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
        kubectl    = { source = "alekc/kubectl", version = "~> 2.1" }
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

    provider "kubectl" {
      host                   = module.eks.cluster_endpoint
      cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)
      token                  = data.aws_eks_cluster_auth.this.token
      load_config_file       = false
    }

    provider "helm" {
      kubernetes {
        host                   = module.eks.cluster_endpoint
        cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)
        token                  = data.aws_eks_cluster_auth.this.token
      }
    }
  eks.tf: |
    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "~> 20.37"

      cluster_name                             = "shop"
      cluster_version                          = "1.34"
      cluster_endpoint_public_access           = true
      enable_cluster_creator_admin_permissions = true
      vpc_id                                   = module.vpc.vpc_id
      subnet_ids                               = module.vpc.private_subnets
      node_security_group_tags                 = { "karpenter.sh/discovery" = "shop" }

      cluster_addons = {
        coredns                = {}
        eks-pod-identity-agent = {}
        kube-proxy             = {}
        vpc-cni                = {}
      }

      authentication_mode = "API_AND_CONFIG_MAP"

      fargate_profiles = {
        apps = { selectors = [{ namespace = "apps" }] }
      }

      node_security_group_additional_rules = {
        from_fargate = {
          type        = "ingress"
          protocol    = "-1"
          from_port   = 0
          to_port     = 0
          cidr_blocks = [module.vpc.vpc_cidr_block]
        }
      }

      eks_managed_node_groups = {
        main = { ami_type = "AL2023_x86_64_STANDARD", instance_types = ["m6i.large"], min_size = 2, desired_size = 2, max_size = 4 }
      }
    }
  auth.tf: |
    module "aws_auth" {
      source  = "terraform-aws-modules/eks/aws//modules/aws-auth"
      version = "~> 20.37"

      manage_aws_auth_configmap = true

      aws_auth_roles = [
        {
          rolearn  = module.eks.eks_managed_node_groups["main"].iam_role_arn
          username = "system:node:{{EC2PrivateDNSName}}"
          groups   = ["system:bootstrappers", "system:nodes"]
        },
        {
          rolearn  = "arn:aws:iam::482910375561:role/platform-admin"
          username = "platform-admin"
          groups   = ["system:masters"]
        },
      ]
    }
  k8s/api.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: apps
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
      namespace: apps
    spec:
      replicas: 2
      selector:
        matchLabels: { app: api }
      template:
        metadata:
          labels: { app: api }
        spec:
          containers:
            - name: api
              image: 482910375561.dkr.ecr.eu-west-1.amazonaws.com/api:1.4.2
              resources:
                requests: { cpu: 250m, memory: 512Mi }
cure:
  - file: auth.tf
    from: "  aws_auth_roles = [\n"
    to: "  aws_auth_roles = [\n    {\n      rolearn  = module.eks.fargate_profiles[\"apps\"].fargate_profile_pod_execution_role_arn\n      username = \"system:node:{{SessionName}}\"\n      groups   = [\"system:bootstrappers\", \"system:nodes\", \"system:node-proxier\"]\n    },\n"
error: |
  Pod execution role is not found in auth config or does not have all required permissions for launching fargate pods
missed: "The cluster takes access entries too, and the files do not show whether EKS made one for that role, so it is an info."
diagnosed: aws-auth-invalid
