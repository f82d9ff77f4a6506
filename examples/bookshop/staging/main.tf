terraform {
  required_version = ">= 1.9"

  required_providers {
    aws  = { source = "hashicorp/aws", version = "~> 5.100" }
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

locals {
  name   = "bookshop-staging"
  region = "eu-west-1"
}

provider "aws" {
  region = local.region
}

provider "helm" {
  kubernetes {
    host                   = module.cluster.cluster_endpoint
    cluster_ca_certificate = base64decode(module.cluster.cluster_certificate_authority_data)

    exec {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "aws"
      args        = ["eks", "get-token", "--region", local.region, "--cluster-name", module.cluster.cluster_name]
    }
  }
}
