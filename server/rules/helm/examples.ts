/** A root with the load balancer controller on nodes that hide instance metadata. */
export function controllerExample({ hasVpc }: { hasVpc: boolean }): string {
  return `
    variable "vpc_id" {}
    variable "subnet_ids" {}
    variable "controller_role_arn" {}

    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "~> 21.0"

      name       = "shop"
      vpc_id     = var.vpc_id
      subnet_ids = var.subnet_ids

      endpoint_public_access                   = true
      enable_cluster_creator_admin_permissions = true

      addons                  = { vpc-cni = { before_compute = true } }
      eks_managed_node_groups = { general = {} }
    }
    ${controllerRelease(hasVpc ? ['{ name = "vpcId", value = var.vpc_id },'] : [])}`;
}

/** The controller's release, with further entries of `set`. */
export function controllerRelease(settings: readonly string[]): string {
  return `
    resource "helm_release" "controller" {
      name       = "aws-load-balancer-controller"
      namespace  = "kube-system"
      repository = "https://aws.github.io/eks-charts"
      chart      = "aws-load-balancer-controller"
      version    = "1.13.0"

      set = [
        { name = "clusterName", value = "shop" },
        { name = "serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn", value = var.controller_role_arn },${settings.map((setting) => `\n        ${setting}`).join("")}
      ]
    }`;
}
