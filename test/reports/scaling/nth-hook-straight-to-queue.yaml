source: https://github.com/aws/aws-node-termination-handler/issues/468
cause: "The lifecycle hook posts straight to the queue, and termination handler 1.13 reads only EventBridge events, so each such message makes it fail."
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
        coredns                = {}
        eks-pod-identity-agent = { before_compute = true }
        kube-proxy             = {}
        vpc-cni                = { before_compute = true }
      }

      self_managed_node_groups = {
        main = {
          ami_type      = "AL2023_x86_64_STANDARD"
          instance_type = "m6i.large"
          min_size      = 2
          desired_size  = 2
          max_size      = 8

          autoscaling_group_tags = { "aws-node-termination-handler/managed" = "true" }
        }
      }
    }
  nth.tf: |
    resource "aws_sqs_queue" "nth" {
      name                      = "shop-nth"
      message_retention_seconds = 300
    }

    resource "aws_sqs_queue_policy" "nth" {
      queue_url = aws_sqs_queue.nth.url
      policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = "sqs:SendMessage"
          Principal = { Service = ["events.amazonaws.com", "sqs.amazonaws.com"] }
          Resource  = aws_sqs_queue.nth.arn
        }]
      })
    }

    resource "aws_cloudwatch_event_rule" "nth" {
      for_each = {
        scale-in  = { source = "aws.autoscaling", type = "EC2 Instance-terminate Lifecycle Action" }
        spot      = { source = "aws.ec2", type = "EC2 Spot Instance Interruption Warning" }
        rebalance = { source = "aws.ec2", type = "EC2 Instance Rebalance Recommendation" }
        state     = { source = "aws.ec2", type = "EC2 Instance State-change Notification" }
      }

      name          = "shop-nth-${each.key}"
      event_pattern = jsonencode({ source = [each.value.source], detail-type = [each.value.type] })
    }

    resource "aws_cloudwatch_event_target" "nth" {
      for_each = aws_cloudwatch_event_rule.nth

      rule = each.value.name
      arn  = aws_sqs_queue.nth.arn
    }

    resource "aws_iam_role" "hook" {
      name = "shop-lifecycle-hook"
      assume_role_policy = jsonencode({
        Version   = "2012-10-17"
        Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "autoscaling.amazonaws.com" } }]
      })
    }

    resource "aws_iam_role_policy_attachment" "hook" {
      role       = aws_iam_role.hook.name
      policy_arn = "arn:aws:iam::aws:policy/service-role/AutoScalingNotificationAccessRole"
    }

    resource "aws_autoscaling_lifecycle_hook" "drain" {
      name                    = "drain"
      autoscaling_group_name  = module.eks.self_managed_node_groups["main"].autoscaling_group_name
      lifecycle_transition    = "autoscaling:EC2_INSTANCE_TERMINATING"
      default_result          = "CONTINUE"
      heartbeat_timeout       = 300
      notification_target_arn = aws_sqs_queue.nth.arn
      role_arn                = aws_iam_role.hook.arn
    }

    resource "aws_iam_role" "nth" {
      name = "shop-nth"
      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = "sts:AssumeRoleWithWebIdentity"
          Principal = { Federated = module.eks.oidc_provider_arn }
          Condition = {
            StringEquals = {
              "${module.eks.oidc_provider}:aud" = "sts.amazonaws.com"
              "${module.eks.oidc_provider}:sub" = "system:serviceaccount:kube-system:aws-node-termination-handler"
            }
          }
        }]
      })
    }

    resource "aws_iam_role_policy" "nth" {
      name = "nth"
      role = aws_iam_role.nth.id
      policy = jsonencode({
        Version = "2012-10-17"
        Statement = [
          {
            Effect   = "Allow"
            Action   = ["autoscaling:CompleteLifecycleAction", "autoscaling:DescribeAutoScalingInstances", "autoscaling:DescribeTags", "ec2:DescribeInstances"]
            Resource = "*"
          },
          { Effect = "Allow", Action = ["sqs:DeleteMessage", "sqs:ReceiveMessage"], Resource = aws_sqs_queue.nth.arn },
        ]
      })
    }

    resource "helm_release" "nth" {
      name       = "aws-node-termination-handler"
      namespace  = "kube-system"
      repository = "https://aws.github.io/eks-charts"
      chart      = "aws-node-termination-handler"
      version    = "0.15.1"

      values = [yamlencode({
        image                        = { tag = "v1.13.1" }
        awsRegion                    = "eu-west-1"
        enableSqsTerminationDraining = true
        queueURL                     = aws_sqs_queue.nth.url
        rbac                         = { pspEnabled = false }
        serviceAccount = {
          name        = "aws-node-termination-handler"
          annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.nth.arn }
        }
      })]

      depends_on = [module.eks]
    }
cure:
  - file: nth.tf
    from: "  notification_target_arn = aws_sqs_queue.nth.arn\n  role_arn                = aws_iam_role.hook.arn\n"
    to: ""
error: |
  WRN ignoring event due to error error="Event source () is not supported"
  ??? There was a problem monitoring for events error="All of the waiting queue events could not be processed" event_type=SQS_TERMINATE
found: interruption-queue-mismatch
diagnosed: interruption-queue-mismatch
