source: https://runbooks.cloud-platform.service.justice.gov.uk/incidents/2022-01-22-some-dns-records-deleted.html
cause: "One Ingress has an external-dns set identifier but no aws-weight, so Route 53 rejects the change batch and other Ingresses' records are not written."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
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
      YAML
      ]

      depends_on = [module.eks, module.dns_identity]
    }
  ingress-nginx.tf: |
    resource "helm_release" "ingress_nginx" {
      name             = "ingress-nginx"
      repository       = "https://kubernetes.github.io/ingress-nginx"
      chart            = "ingress-nginx"
      version          = "4.13.3"
      namespace        = "ingress-nginx"
      create_namespace = true

      values = [<<-YAML
        controller:
          replicaCount: 2
          service:
            annotations:
              service.beta.kubernetes.io/aws-load-balancer-type: nlb
      YAML
      ]

      depends_on = [module.eks]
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
        external-dns.alpha.kubernetes.io/set-identifier: web-shop-green
        external-dns.alpha.kubernetes.io/aws-weight: "100"
    spec:
      ingressClassName: nginx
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
  k8s/reports.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: reports
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: reports
      namespace: reports
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: reports
      template:
        metadata:
          labels:
            app: reports
        spec:
          containers:
            - name: reports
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
      name: reports
      namespace: reports
    spec:
      type: ClusterIP
      selector:
        app: reports
      ports:
        - name: http
          port: 80
          targetPort: 80
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: reports
      namespace: reports
      annotations:
        external-dns.alpha.kubernetes.io/set-identifier: reports-green
    spec:
      ingressClassName: nginx
      rules:
        - host: reports.shop.io
          http:
            paths:
              - path: /
                pathType: Prefix
                backend:
                  service:
                    name: reports
                    port:
                      number: 80
cure:
  - file: k8s/reports.yaml
    from: "set-identifier: reports-green\n"
    to: "set-identifier: reports-green\n    external-dns.alpha.kubernetes.io/aws-weight: \"100\"\n"
found: dns-name-not-published
also: load-balancer-traffic-blocked
