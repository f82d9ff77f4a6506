variable "vpc_id" {
  description = "The VPC that the network team runs."
  type        = string
}

variable "subnet_ids" {
  description = "Private subnets of that VPC, in three zones."
  type        = list(string)
}

module "cluster" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = local.name
  cluster_version = "1.35"

  vpc_id     = var.vpc_id
  subnet_ids = var.subnet_ids

  cluster_endpoint_public_access           = true
  enable_cluster_creator_admin_permissions = true

  eks_managed_node_groups = {
    shop = {
      ami_type       = "AL2023_x86_64_STANDARD"
      instance_types = ["m7i.xlarge"]
      min_size       = 3
      desired_size   = 3
      max_size       = 9
    }
  }
}
