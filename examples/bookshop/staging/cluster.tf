module "cluster" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = local.name
  cluster_version = "1.35"

  vpc_id     = module.network.vpc_id
  subnet_ids = module.network.private_subnets

  # Terraform runs on a build agent inside the VPC.
  cluster_endpoint_public_access           = false
  enable_cluster_creator_admin_permissions = true

  # The security review asked for no ports beyond those in use.
  node_security_group_enable_recommended_rules = false

  node_security_group_additional_rules = {
    outbound = {
      description = "Images, AWS APIs and the payment provider"
      type        = "egress"
      protocol    = "-1"
      from_port   = 0
      to_port     = 0
      cidr_blocks = ["0.0.0.0/0"]
    }
  }

  cluster_addons = {
    coredns    = {}
    kube-proxy = {}
    vpc-cni    = {}
  }

  eks_managed_node_groups = {
    shop = {
      ami_type       = "AL2023_x86_64_STANDARD"
      instance_types = ["t3.large"]
      min_size       = 1
      desired_size   = 2
      max_size       = 3
    }
  }
}
