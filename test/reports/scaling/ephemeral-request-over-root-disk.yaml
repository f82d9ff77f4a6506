source: https://github.com/aws/karpenter-provider-aws/issues/2797
cause: "The pod asks for more ephemeral storage than Karpenter's default 20Gi root volume leaves, and the instances' local disks are not counted, so no instance type fits."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  karpenter.tf: |
    module "karpenter" {
      source  = "terraform-aws-modules/eks/aws//modules/karpenter"
      version = "~> 21.10"

      cluster_name                    = module.eks.cluster_name
      create_pod_identity_association = true
      node_iam_role_name              = "shop-karpenter-node"
      node_iam_role_use_name_prefix   = false
    }

    resource "helm_release" "karpenter" {
      name       = "karpenter"
      namespace  = "kube-system"
      repository = "oci://public.ecr.aws/karpenter"
      chart      = "karpenter"
      version    = "1.8.1"

      values = [yamlencode({
        settings = {
          clusterName       = module.eks.cluster_name
          clusterEndpoint   = module.eks.cluster_endpoint
          interruptionQueue = module.karpenter.queue_name
        }
      })]

      depends_on = [module.eks, module.karpenter]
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
        - tags: { karpenter.sh/discovery: shop }
      securityGroupSelectorTerms:
        - tags: { karpenter.sh/discovery: shop }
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
            - key: kubernetes.io/arch
              operator: In
              values: [amd64]
            - key: karpenter.sh/capacity-type
              operator: In
              values: [on-demand]
            - key: node.kubernetes.io/instance-type
              operator: In
              values: [m5d.8xlarge, r5d.8xlarge, i4i.8xlarge]
      limits:
        cpu: 500
      disruption:
        consolidationPolicy: WhenEmpty
        consolidateAfter: 1m
  k8s/indexer.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: indexer
      namespace: default
    spec:
      replicas: 1
      selector:
        matchLabels: { app: indexer }
      template:
        metadata:
          labels: { app: indexer }
        spec:
          containers:
            - name: indexer
              image: 482910375561.dkr.ecr.eu-west-1.amazonaws.com/indexer:1.4.2
              resources:
                requests: { cpu: "8", memory: 32Gi, ephemeral-storage: 40Gi }
cure:
  - file: k8s/karpenter.yaml
    from: "  role: shop-karpenter-node\n"
    to: "  role: shop-karpenter-node\n  blockDeviceMappings:\n    - deviceName: /dev/xvda\n      ebs: { volumeSize: 200Gi, volumeType: gp3, encrypted: true }\n"
found: pods-unschedulable
