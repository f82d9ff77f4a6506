module "ingress_role" {
  source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
  version = "5.60.0"

  role_name                              = "${local.name}-ingress"
  attach_load_balancer_controller_policy = true

  oidc_providers = {
    staging = {
      provider_arn               = module.cluster.oidc_provider_arn
      namespace_service_accounts = ["kube-system:ingress"]
    }
  }
}

resource "helm_release" "ingress" {
  name       = "ingress"
  namespace  = "kube-system"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "1.11.0"

  values = [yamlencode({
    clusterName = module.cluster.cluster_name
    region      = local.region
    vpcId       = module.network.vpc_id

    serviceAccount = {
      name        = "ingress"
      annotations = { "eks.amazonaws.com/role-arn" = module.ingress_role.iam_role_arn }
    }
  })]
}
