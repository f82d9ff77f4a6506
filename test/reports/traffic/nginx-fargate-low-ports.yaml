source: https://github.com/kubernetes/ingress-nginx/issues/7006
cause: "ingress-nginx runs on Fargate without privilege escalation but still listens on ports 80 and 443, which it may not bind."
files:
  cluster.yaml: |
    apiVersion: eksctl.io/v1alpha5
    kind: ClusterConfig
    metadata:
      name: shop
      region: eu-west-1
      version: "1.19"
    iam:
      withOIDC: true
      serviceAccounts:
        - metadata:
            name: aws-load-balancer-controller
            namespace: kube-system
          wellKnownPolicies:
            awsLoadBalancerController: true
    vpc:
      id: vpc-0a41c6e97b3d25f80
      subnets:
        private:
          eu-west-1a:
            id: subnet-03be5a7c19d4f6e21
          eu-west-1b:
            id: subnet-0c72d9f08e6a1b354
    fargateProfiles:
      - name: main
        selectors:
          - namespace: kube-system
          - namespace: ingress-nginx
          - namespace: shop
  helm/aws-load-balancer-controller-values.yaml: |
    clusterName: shop
    region: eu-west-1
    serviceAccount:
      create: false
      name: aws-load-balancer-controller
    vpcId: vpc-0a41c6e97b3d25f80
  helm/ingress-nginx-values.yaml: |
    controller:
      replicaCount: 2
      image:
        allowPrivilegeEscalation: false
      service:
        annotations:
          service.beta.kubernetes.io/aws-load-balancer-type: nlb-ip
          service.beta.kubernetes.io/aws-load-balancer-internal: "true"
          service.beta.kubernetes.io/aws-load-balancer-subnets: subnet-03be5a7c19d4f6e21,subnet-0c72d9f08e6a1b354
  install.sh: |
    #!/bin/sh
    set -eu

    eksctl create cluster -f cluster.yaml
    helm repo add eks https://aws.github.io/eks-charts
    helm upgrade --install aws-load-balancer-controller eks/aws-load-balancer-controller --version 1.1.6 --namespace kube-system --create-namespace -f helm/aws-load-balancer-controller-values.yaml --wait
    helm repo add ingress-nginx https://kubernetes.github.io/ingress-nginx
    helm upgrade --install ingress-nginx ingress-nginx/ingress-nginx --version 3.25.0 --namespace ingress-nginx --create-namespace -f helm/ingress-nginx-values.yaml --wait
    kubectl apply -f k8s/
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
        kubernetes.io/ingress.class: nginx
    spec:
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
  - file: helm/ingress-nginx-values.yaml
    from: "  replicaCount: 2\n"
    to: "  replicaCount: 2\n  extraArgs:\n    http-port: 8080\n    https-port: 8081\n  containerPort:\n    http: 8080\n    https: 8081\n"
error: |
  nginx: [emerg] bind() to 0.0.0.0:80 failed (13: Permission denied)
  nginx: configuration file /tmp/nginx-cfg370196987 test failed
found: component-misconfigured
diagnosed: component-misconfigured
also: kubernetes-version-unsupported
