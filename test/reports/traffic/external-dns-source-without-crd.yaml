source: https://github.com/kubernetes-sigs/external-dns/issues/2490
cause: "external-dns lists the ambassador-host source although nothing installs the Host CRD, so its cache never syncs and the pod crashes."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  lb-controller.tf: |
    module "lb_identity" {
      source  = "terraform-aws-modules/eks-pod-identity/aws"
      version = "~> 2.2"

      name = "shop-lb-controller"

      attach_aws_lb_controller_policy = true

      associations = {
        main = {
          cluster_name    = module.eks.cluster_name
          namespace       = "kube-system"
          service_account = "aws-load-balancer-controller"
        }
      }
    }

    resource "helm_release" "lb_controller" {
      name             = "aws-load-balancer-controller"
      repository       = "https://aws.github.io/eks-charts"
      chart            = "aws-load-balancer-controller"
      version          = "1.14.1"
      namespace        = "kube-system"
      create_namespace = false

      values = [<<-YAML
        clusterName: ${module.eks.cluster_name}
        region: eu-west-1
        vpcId: ${module.vpc.vpc_id}
        serviceAccount:
          name: aws-load-balancer-controller
      YAML
      ]

      depends_on = [module.eks, module.lb_identity]
    }
  external-dns.tf: |
    data "aws_route53_zone" "shop" {
      name = "shop.io"
    }

    module "dns_identity" {
      source  = "terraform-aws-modules/eks-pod-identity/aws"
      version = "~> 2.2"

      name = "shop-external-dns"

      attach_external_dns_policy    = true
      external_dns_hosted_zone_arns = [data.aws_route53_zone.shop.arn]

      associations = {
        main = {
          cluster_name    = module.eks.cluster_name
          namespace       = "external-dns"
          service_account = "external-dns"
        }
      }
    }

    resource "helm_release" "external_dns" {
      name             = "external-dns"
      repository       = "https://kubernetes-sigs.github.io/external-dns"
      chart            = "external-dns"
      version          = "1.19.0"
      namespace        = "external-dns"
      create_namespace = true

      values = [<<-YAML
        provider:
          name: aws
        env:
          - name: AWS_DEFAULT_REGION
            value: eu-west-1
        serviceAccount:
          name: external-dns
        txtOwnerId: shop
        policy: sync
        domainFilters:
          - shop.io
        sources:
          - service
          - ingress
          - ambassador-host
      YAML
      ]

      depends_on = [module.eks, module.dns_identity, helm_release.lb_controller]
    }
  k8s/web.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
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
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: shop
      annotations:
        alb.ingress.kubernetes.io/scheme: internet-facing
        alb.ingress.kubernetes.io/target-type: ip
    spec:
      ingressClassName: alb
      rules:
        - host: www.shop.io
          http:
            paths:
              - path: /
                pathType: Prefix
                backend:
                  service:
                    name: web
                    port:
                      number: 80
cure:
  - file: external-dns.tf
    from: "      - ambassador-host\n"
    to: ""
error: |
  failed to sync cache: timed out waiting for the condition
missed: "The CRD may be installed by hand, so it is an info."
diagnosed: feature-switched-off
