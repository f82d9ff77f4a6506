source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/issues/1261
cause: "The Ingress is in another namespace than the Service that it routes to, so the controller cannot find the backend."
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
  k8s/ingress.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: edge
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: web
      namespace: edge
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
  - file: k8s/ingress.yaml
    from: "  namespace: edge"
    to: "  namespace: shop"
error: |
  failed to reconcile targetGroups due to failed to load serviceAnnotation due to no object matching key "edge/web" in local store
found: reference-not-found
diagnosed: reference-not-found
