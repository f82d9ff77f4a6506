source: https://github.com/istio/istio/issues/52208
cause: "Cilium runs with BPF masquerading, which breaks the link-local address that Istio ambient uses for kubelet probes, so pods in the mesh fail their health checks."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  eks-21.tf: |
    module "eks" {
      source  = "terraform-aws-modules/eks/aws"
      version = "~> 21.10"

      name                                     = "shop"
      kubernetes_version                       = "1.34"
      endpoint_public_access                   = true
      enable_cluster_creator_admin_permissions = true
      vpc_id                                   = module.vpc.vpc_id
      subnet_ids                               = module.vpc.private_subnets
      node_security_group_tags                 = { "karpenter.sh/discovery" = "shop" }

      addons = {
        coredns = {}
      }

      node_security_group_additional_rules = {
        peers = {
          description = "Node to node"
          type        = "ingress"
          protocol    = "-1"
          from_port   = 0
          to_port     = 0
          self        = true
        }
        istiod = {
          description                   = "API server to istiod"
          type                          = "ingress"
          protocol                      = "tcp"
          from_port                     = 15017
          to_port                       = 15017
          source_cluster_security_group = true
        }
      }

      eks_managed_node_groups = {
        main = {
          instance_types = ["m6i.large"]
          min_size       = 2
          desired_size   = 2
          max_size       = 4

          iam_role_additional_policies = { cilium = aws_iam_policy.cilium.arn }
        }
      }
    }
  cilium.tf: |
    resource "aws_iam_policy" "cilium" {
      name = "shop-cilium-operator"

      policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect   = "Allow"
          Action   = ["ec2:Describe*", "ec2:CreateTags"]
          Resource = "*"
        }]
      })
    }

    resource "helm_release" "cilium" {
      name             = "cilium"
      repository       = "https://helm.cilium.io"
      chart            = "cilium"
      version          = "1.18.3"
      namespace        = "kube-system"
      create_namespace = false
      wait             = false

      values = [<<-YAML
        eni:
          enabled: true
        ipam:
          mode: eni
        routingMode: native
        ipv4NativeRoutingCIDR: 10.0.0.0/16
        enableIPv4Masquerade: true
        kubeProxyReplacement: true
        k8sServiceHost: ${trimprefix(module.eks.cluster_endpoint, "https://")}
        k8sServicePort: 443
        cni:
          exclusive: false
        socketLB:
          hostNamespaceOnly: true
        bpf:
          masquerade: true
      YAML
      ]
    }
  istio.tf: |
    resource "helm_release" "istio_base" {
      name             = "istio-base"
      repository       = "https://istio-release.storage.googleapis.com/charts"
      chart            = "base"
      version          = "1.28.0"
      namespace        = "istio-system"
      create_namespace = true

      depends_on = [module.eks, helm_release.cilium]
    }

    resource "helm_release" "istiod" {
      name             = "istiod"
      repository       = "https://istio-release.storage.googleapis.com/charts"
      chart            = "istiod"
      version          = "1.28.0"
      namespace        = "istio-system"
      create_namespace = true

      values = [<<-YAML
        profile: ambient
      YAML
      ]

      depends_on = [helm_release.istio_base]
    }

    resource "helm_release" "istio_cni" {
      name             = "istio-cni"
      repository       = "https://istio-release.storage.googleapis.com/charts"
      chart            = "cni"
      version          = "1.28.0"
      namespace        = "istio-system"
      create_namespace = true

      values = [<<-YAML
        profile: ambient
      YAML
      ]

      depends_on = [helm_release.istiod]
    }

    resource "helm_release" "ztunnel" {
      name             = "ztunnel"
      repository       = "https://istio-release.storage.googleapis.com/charts"
      chart            = "ztunnel"
      version          = "1.28.0"
      namespace        = "istio-system"
      create_namespace = true

      depends_on = [helm_release.istio_cni]
    }
  k8s/web.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        istio.io/dataplane-mode: ambient
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: web
              image: public.ecr.aws/nginx/nginx:1.28
              ports:
                - name: http
                  containerPort: 80
              readinessProbe:
                httpGet:
                  path: /
                  port: http
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  memory: 128Mi
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
      namespace: shop
    spec:
      type: ClusterIP
      selector:
        app: web
      ports:
        - name: http
          port: 80
          targetPort: 80
cure:
  - file: cilium.tf
    from: "      masquerade: true"
    to: "      masquerade: false"
found: component-misconfigured
