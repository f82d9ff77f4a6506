source: https://github.com/aws/aws-for-fluent-bit/issues/488
cause: "extraParsers redefines json and docker, which the image's parser file already has, so Fluent Bit stops reading the extra file there and never registers the custom parser that the input names."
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
      version          = "0.1.35"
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
    input:
      parser: shop_lines
      multilineParser: ""
    service:
      extraParsers: |
        [PARSER]
            Name     json
            Format   json
            Time_Key timestamp

        [PARSER]
            Name        docker
            Format      json
            Time_Key    time
            Time_Format %Y-%m-%dT%H:%M:%S.%L

        [PARSER]
            Name        shop_lines
            Format      regex
            Regex       ^(?<time>\S+) (?<stream>\w+) (?<flag>[FP]) (?<log>.*)$
            Time_Key    time
            Time_Format %Y-%m-%dT%H:%M:%S.%L%z
cure:
  - {
      file: values/fluent-bit.yaml,
      from: "    [PARSER]\n        Name     json\n        Format   json\n        Time_Key timestamp\n\n    [PARSER]\n        Name        docker\n        Format      json\n        Time_Key    time\n        Time_Format %Y-%m-%dT%H:%M:%S.%L\n\n",
      to: "",
    }
found: fluent-bit-config-invalid
