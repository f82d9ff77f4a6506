source: https://codingprotocols.com/blog/karpenter-iam-deadlock-terraform
cause: depends_on on the whole Karpenter module defers its data sources whenever the cluster module changes, so the node role's policy attachments are destroyed and recreated under running nodes.
missed: "It does harm only in a plan that also changes the cluster, so it is an info."
base:
  - vpc.tf
  - eks-21.tf
  - providers.tf
files:
  main.tf: |
    module "karpenter" {
      source = "./modules/karpenter"

      cluster_name = module.eks.cluster_name

      depends_on = [module.eks]
    }
  modules/karpenter/main.tf: |
    variable "cluster_name" {
      type = string
    }

    module "karpenter" {
      source  = "terraform-aws-modules/eks/aws//modules/karpenter"
      version = "~> 21.10"

      cluster_name                  = var.cluster_name
      node_iam_role_name            = "shop-karpenter-node"
      node_iam_role_use_name_prefix = false
    }

    resource "helm_release" "karpenter" {
      name       = "karpenter"
      repository = "oci://public.ecr.aws/karpenter"
      chart      = "karpenter"
      version    = "1.8.2"
      namespace  = "kube-system"

      values = [yamlencode({
        settings = {
          clusterName       = var.cluster_name
          interruptionQueue = module.karpenter.queue_name
        }
      })]
    }
  k8s/karpenter.yaml: |
    apiVersion: karpenter.k8s.aws/v1
    kind: EC2NodeClass
    metadata:
      name: default
    spec:
      role: shop-karpenter-node
      amiSelectorTerms:
        - alias: al2023@latest
      subnetSelectorTerms:
        - tags:
            karpenter.sh/discovery: shop
      securityGroupSelectorTerms:
        - tags:
            karpenter.sh/discovery: shop
    ---
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata:
      name: default
    spec:
      template:
        spec:
          nodeClassRef:
            group: karpenter.k8s.aws
            kind: EC2NodeClass
            name: default
          requirements:
            - key: karpenter.sh/capacity-type
              operator: In
              values: [on-demand]
            - key: kubernetes.io/arch
              operator: In
              values: [amd64]
      limits:
        cpu: 200
cure:
  - file: main.tf
    from: "  cluster_name = module.eks.cluster_name


      \  depends_on = [module.eks]\n"
    to: "  cluster_name = module.eks.cluster_name\n"
