source: https://github.com/ministryofjustice/cloud-platform/issues/2843
cause: "cert-manager runs as a non-root user with no fsGroup on a cluster older than 1.19, so it cannot read its IRSA token."
base: [vpc.tf]
files:
  providers.tf: |
    terraform {
      required_providers {
        helm       = { source = "hashicorp/helm", version = "~> 2.17" }
        kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
        kubectl    = { source = "alekc/kubectl", version = "~> 2.1" }
      }
    }

    provider "aws" {
      region = "eu-west-1"
    }

    data "aws_eks_cluster_auth" "this" {
      name = aws_eks_cluster.this.name
    }

    provider "kubernetes" {
      host                   = aws_eks_cluster.this.endpoint
      cluster_ca_certificate = base64decode(aws_eks_cluster.this.certificate_authority[0].data)
      token                  = data.aws_eks_cluster_auth.this.token
    }

    provider "kubectl" {
      host                   = aws_eks_cluster.this.endpoint
      cluster_ca_certificate = base64decode(aws_eks_cluster.this.certificate_authority[0].data)
      token                  = data.aws_eks_cluster_auth.this.token
      load_config_file       = false
    }

    provider "helm" {
      kubernetes {
        host                   = aws_eks_cluster.this.endpoint
        cluster_ca_certificate = base64decode(aws_eks_cluster.this.certificate_authority[0].data)
        token                  = data.aws_eks_cluster_auth.this.token
      }
    }
  eks.tf: |
    resource "aws_iam_role" "cluster" {
      name = "shop-cluster"

      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = "sts:AssumeRole"
          Principal = { Service = "eks.amazonaws.com" }
        }]
      })
    }

    resource "aws_iam_role_policy_attachment" "cluster_eks" {
      role       = aws_iam_role.cluster.name
      policy_arn = "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"
    }

    resource "aws_iam_role" "node" {
      name = "shop-node"

      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = "sts:AssumeRole"
          Principal = { Service = "ec2.amazonaws.com" }
        }]
      })
    }

    resource "aws_iam_role_policy_attachment" "node_worker" {
      role       = aws_iam_role.node.name
      policy_arn = "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"
    }

    resource "aws_iam_role_policy_attachment" "node_cni" {
      role       = aws_iam_role.node.name
      policy_arn = "arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy"
    }

    resource "aws_iam_role_policy_attachment" "node_ecr" {
      role       = aws_iam_role.node.name
      policy_arn = "arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryReadOnly"
    }

    resource "aws_eks_cluster" "this" {
      name     = "shop"
      version  = "1.18"
      role_arn = aws_iam_role.cluster.arn

      vpc_config {
        subnet_ids              = module.vpc.private_subnets
        endpoint_private_access = true
      }

      depends_on = [aws_iam_role_policy_attachment.cluster_eks]
    }

    resource "aws_eks_node_group" "main" {
      cluster_name    = aws_eks_cluster.this.name
      node_group_name = "main"
      node_role_arn   = aws_iam_role.node.arn
      subnet_ids      = module.vpc.private_subnets
      instance_types  = ["m5.large"]

      scaling_config {
        min_size     = 2
        desired_size = 2
        max_size     = 4
      }

      depends_on = [
        aws_iam_role_policy_attachment.node_worker,
        aws_iam_role_policy_attachment.node_cni,
        aws_iam_role_policy_attachment.node_ecr,
      ]
    }
  cert-manager.tf: |
    data "aws_route53_zone" "shop" {
      name = "shop.io"
    }

    data "tls_certificate" "oidc" {
      url = aws_eks_cluster.this.identity[0].oidc[0].issuer
    }

    resource "aws_iam_openid_connect_provider" "this" {
      url             = aws_eks_cluster.this.identity[0].oidc[0].issuer
      client_id_list  = ["sts.amazonaws.com"]
      thumbprint_list = [data.tls_certificate.oidc.certificates[0].sha1_fingerprint]
    }

    module "cert_manager_role" {
      source  = "terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts-eks"
      version = "~> 5.60"

      role_name = "shop-cert-manager"

      attach_cert_manager_policy    = true
      cert_manager_hosted_zone_arns = [data.aws_route53_zone.shop.arn]

      oidc_providers = {
        main = {
          provider_arn               = aws_iam_openid_connect_provider.this.arn
          namespace_service_accounts = ["cert-manager:cert-manager"]
        }
      }
    }

    resource "helm_release" "cert_manager" {
      name             = "cert-manager"
      repository       = "https://charts.jetstack.io"
      chart            = "cert-manager"
      version          = "v1.2.0"
      namespace        = "cert-manager"
      create_namespace = true

      values = [<<-YAML
        installCRDs: true
        serviceAccount:
          name: cert-manager
          annotations:
            eks.amazonaws.com/role-arn: ${module.cert_manager_role.iam_role_arn}
      YAML
      ]

      depends_on = [aws_eks_node_group.main]
    }
  k8s/issuer.yaml: |
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata:
      name: letsencrypt-prod
    spec:
      acme:
        server: https://acme-v02.api.letsencrypt.org/directory
        email: platform@shop.io
        privateKeySecretRef:
          name: letsencrypt-prod-account
        solvers:
          - selector:
              dnsZones:
                - shop.io
            dns01:
              route53:
                region: eu-west-1
  k8s/www-certificate.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: www
      namespace: shop
    spec:
      secretName: www-tls
      dnsNames:
        - www.shop.io
      issuerRef:
        name: letsencrypt-prod
        kind: ClusterIssuer
cure:
  - file: cert-manager.tf
    from: "    installCRDs: true\n"
    to: "    installCRDs: true\n    securityContext:\n      fsGroup: 1001\n"
error: |
  Failed to determine Route 53 hosted zone ID: WebIdentityErr: failed fetching WebIdentity token:
missed: "It happens only before Kubernetes 1.19, and that version is reported, as EKS no longer offers it."
diagnosed: token-not-readable
also: kubernetes-version-unsupported
