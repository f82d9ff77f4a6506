module "network" {
  source  = "terraform-aws-modules/vpc/aws"
  version = "5.21.0"

  name = local.name
  cidr = "10.12.0.0/16"
  azs  = ["${local.region}a", "${local.region}b"]

  public_subnets  = ["10.12.0.0/24", "10.12.1.0/24"]
  private_subnets = ["10.12.64.0/19", "10.12.96.0/19"]

  enable_nat_gateway = true
  single_nat_gateway = true # One is enough for staging.
}
