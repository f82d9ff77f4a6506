source: https://rtfm.co.ua/en/terraform-data-types-loops-indexes-and-the-resource-must-be-replaced-issu
cause: "Access entries are keyed by list position, so removing one user replaces the entries of everyone after them."
files:
  providers.tf: |
    terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "~> 6.0" }
      }
    }

    provider "aws" {
      region = "eu-west-1"
    }
  access.tf: |
    variable "clusters" {
      type    = set(string)
      default = ["shop-staging", "shop-prod"]
    }

    variable "developers" {
      type = list(string)
      default = [
        "arn:aws:iam::482910375561:user/ana",
        "arn:aws:iam::482910375561:user/ben",
        "arn:aws:iam::482910375561:user/cleo",
      ]
    }

    locals {
      grants = flatten([
        for name in var.clusters : [
          for arn in var.developers : { cluster = name, principal = arn }
        ]
      ])
    }

    resource "aws_eks_access_entry" "developer" {
      for_each = { for i, grant in local.grants : i => grant }

      cluster_name  = each.value.cluster
      principal_arn = each.value.principal
    }

    resource "aws_eks_access_policy_association" "developer" {
      for_each = aws_eks_access_entry.developer

      cluster_name  = each.value.cluster_name
      principal_arn = each.value.principal_arn
      policy_arn    = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy"

      access_scope {
        type = "cluster"
      }
    }
cure:
  - file: access.tf
    from: "for i, grant in local.grants : i => grant"
    to: 'for grant in local.grants : "${grant.cluster}/${grant.principal}" => grant'
missed: "These files apply as they are. The harm comes with a later edit of the list, which the plan then shows."
