source: https://github.com/argoproj/argo-cd/issues/8067
cause: "Argo CD's ALB Ingress leaves the target type at its default, instance, while argocd-server is a ClusterIP Service, so no targets are registered (comment of 2022-03-25)."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  main.tf: |
    module "alb_role" {
      source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts"
      version = "~> 6.2"

      name                                   = "shop-alb-controller"
      attach_load_balancer_controller_policy = true

      oidc_providers = {
        main = {
          provider_arn               = module.eks.oidc_provider_arn
          namespace_service_accounts = ["kube-system:aws-load-balancer-controller"]
        }
      }
    }

    resource "helm_release" "alb_controller" {
      name       = "aws-load-balancer-controller"
      repository = "https://aws.github.io/eks-charts"
      chart      = "aws-load-balancer-controller"
      version    = "1.13.4"
      namespace  = "kube-system"

      values = [yamlencode({
        clusterName = module.eks.cluster_name
        region      = "eu-west-1"
        vpcId       = module.vpc.vpc_id
        serviceAccount = {
          name        = "aws-load-balancer-controller"
          annotations = { "eks.amazonaws.com/role-arn" = module.alb_role.arn }
        }
      })]

      depends_on = [module.eks]
    }
  argocd/kustomization.yaml: |
    apiVersion: kustomize.config.k8s.io/v1beta1
    kind: Kustomization
    namespace: argocd
    resources:
      - namespace.yaml
      - https://raw.githubusercontent.com/argoproj/argo-cd/v3.1.9/manifests/install.yaml
      - ingress.yaml
  argocd/namespace.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: argocd
  argocd/ingress.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: argocd-grpc
      namespace: argocd
      annotations:
        alb.ingress.kubernetes.io/backend-protocol-version: GRPC
    spec:
      type: NodePort
      selector:
        app.kubernetes.io/name: argocd-server
      ports:
        - { name: grpc, port: 443, targetPort: 8080 }
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: argocd
      namespace: argocd
      annotations:
        alb.ingress.kubernetes.io/scheme: internal
        alb.ingress.kubernetes.io/backend-protocol: HTTPS
        alb.ingress.kubernetes.io/listen-ports: '[{"HTTPS": 443}]'
        alb.ingress.kubernetes.io/certificate-arn: arn:aws:acm:eu-west-1:482910375561:certificate/7c1e52b4-90ad-4f36-8b27-d3a6f41c08e9
        alb.ingress.kubernetes.io/conditions.argocd-grpc: '[{"field": "http-header", "httpHeaderConfig": {"httpHeaderName": "Content-Type", "values": ["application/grpc"]}}]'
    spec:
      ingressClassName: alb
      rules:
        - host: argocd.shop.io
          http:
            paths:
              - path: /
                pathType: Prefix
                backend:
                  service:
                    name: argocd-grpc
                    port: { number: 443 }
              - path: /
                pathType: Prefix
                backend:
                  service:
                    name: argocd-server
                    port: { number: 443 }
cure:
  - {
      file: argocd/ingress.yaml,
      from: "    alb.ingress.kubernetes.io/scheme: internal\n",
      to: "    alb.ingress.kubernetes.io/scheme: internal\n    alb.ingress.kubernetes.io/target-type: ip\n",
    }
  - { file: argocd/ingress.yaml, from: "type: NodePort", to: "type: ClusterIP" }
found: alb-instance-target-clusterip
