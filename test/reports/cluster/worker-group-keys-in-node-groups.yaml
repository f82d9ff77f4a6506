source: https://github.com/terraform-aws-modules/terraform-aws-eks/issues/623
cause: "Settings meant for worker groups are put in node_groups, which ignores them, so the nodes never get the extra security group."
files:
  providers.tf: |
    provider "aws" {
      version = "~> 2.70"
      region  = "eu-west-1"
    }

    data "aws_eks_cluster" "this" {
      name = module.eks.cluster_id
    }

    data "aws_eks_cluster_auth" "this" {
      name = module.eks.cluster_id
    }

    provider "kubernetes" {
      version                = "~> 1.11"
      host                   = data.aws_eks_cluster.this.endpoint
      cluster_ca_certificate = base64decode(data.aws_eks_cluster.this.certificate_authority[0].data)
      token                  = data.aws_eks_cluster_auth.this.token
      load_config_file       = false
    }
  variables.tf: |
    variable "vpc_id" {
      type = string
    }

    variable "private_subnet_ids" {
      type = list(string)
    }
  eks.tf: |
    resource "aws_security_group" "office_ssh" {
      name   = "shop-office-ssh"
      vpc_id = var.vpc_id

      ingress {
        protocol    = "tcp"
        from_port   = 22
        to_port     = 22
        cidr_blocks = ["172.24.0.0/16"]
      }
    }

    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "8.0.0"

      cluster_name    = "shop"
      cluster_version = "1.32"
      vpc_id          = var.vpc_id
      subnets         = var.private_subnet_ids

      node_groups = [
        {
          name          = "main"
          instance_type = "m5.large"
          asg_max_size  = 4
          public_ip     = false

          worker_additional_security_group_ids = [aws_security_group.office_ssh.id]
        },
      ]
    }
cure:
  - file: eks.tf
    from: "node_groups = ["
    to: "worker_groups = ["
  - file: eks.tf
    from: "worker_additional_security_group_ids"
    to: "additional_security_group_ids"
missed: "The tables of the EKS module begin with v17."
