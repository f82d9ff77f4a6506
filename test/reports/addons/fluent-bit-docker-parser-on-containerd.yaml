source: https://github.com/aws/eks-charts/issues/900
cause: "The pinned aws-for-fluent-bit chart parses container logs as Docker JSON by default, but the nodes run containerd, so each record keeps its CRI prefix and the application's JSON is never parsed."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  main.tf: |
    data "aws_iam_policy_document" "fluent_bit_trust" {
      statement {
        actions = ["sts:AssumeRoleWithWebIdentity"]

        principals {
          type        = "Federated"
          identifiers = [module.eks.oidc_provider_arn]
        }

        condition {
          test     = "StringEquals"
          variable = "${module.eks.oidc_provider}:sub"
          values   = ["system:serviceaccount:logging:fluent-bit"]
        }

        condition {
          test     = "StringEquals"
          variable = "${module.eks.oidc_provider}:aud"
          values   = ["sts.amazonaws.com"]
        }
      }
    }

    resource "aws_iam_role" "fluent_bit" {
      name               = "shop-fluent-bit"
      assume_role_policy = data.aws_iam_policy_document.fluent_bit_trust.json
    }

    resource "aws_iam_role_policy_attachment" "fluent_bit" {
      role       = aws_iam_role.fluent_bit.name
      policy_arn = "arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy"
    }

    resource "helm_release" "fluent_bit" {
      name             = "aws-for-fluent-bit"
      repository       = "https://aws.github.io/eks-charts"
      chart            = "aws-for-fluent-bit"
      version          = "0.1.30"
      namespace        = "logging"
      create_namespace = true

      values = [templatefile("${path.module}/values/fluent-bit.yaml", { role_arn = aws_iam_role.fluent_bit.arn })]

      depends_on = [module.eks]
    }
  values/fluent-bit.yaml: |
    serviceAccount:
      create: true
      name: fluent-bit
      annotations:
        eks.amazonaws.com/role-arn: ${role_arn}
    cloudWatchLogs:
      enabled: true
      region: eu-west-1
      logGroupName: /shop/containers
      logStreamPrefix: pod-
cure:
  - { file: main.tf, from: '"0.1.30"', to: '"0.1.35"' }
found: component-misconfigured
