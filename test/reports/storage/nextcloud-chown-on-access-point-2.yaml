source: https://github.com/nextcloud/helm/issues/232
cause: "Nextcloud changes the owner of its files to www-data on a dynamic EFS access point that enforces a different, allocated uid and gid."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  main.tf: |
    resource "aws_iam_role" "efs_csi" {
      name = "shop-efs-csi"

      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = ["sts:AssumeRole", "sts:TagSession"]
          Principal = { Service = "pods.eks.amazonaws.com" }
        }]
      })
    }

    resource "aws_iam_role_policy_attachment" "efs_csi" {
      role       = aws_iam_role.efs_csi.name
      policy_arn = "arn:aws:iam::aws:policy/service-role/AmazonEFSCSIDriverPolicy"
    }

    resource "aws_eks_addon" "efs_csi" {
      cluster_name = module.eks.cluster_name
      addon_name   = "aws-efs-csi-driver"

      pod_identity_association {
        role_arn        = aws_iam_role.efs_csi.arn
        service_account = "efs-csi-controller-sa"
      }

      depends_on = [module.eks, aws_iam_role_policy_attachment.efs_csi]
    }

    resource "aws_efs_file_system" "shared" {
      creation_token = "shop-shared"
      encrypted      = true
    }

    resource "aws_security_group" "efs" {
      name   = "shop-efs"
      vpc_id = module.vpc.vpc_id

      ingress {
        from_port       = 2049
        to_port         = 2049
        protocol        = "tcp"
        security_groups = [module.eks.node_security_group_id]
      }
    }

    resource "aws_efs_mount_target" "shared" {
      count = 2

      file_system_id  = aws_efs_file_system.shared.id
      subnet_id       = module.vpc.private_subnets[count.index]
      security_groups = [aws_security_group.efs.id]
    }

    resource "kubernetes_storage_class_v1" "efs" {
      metadata {
        name = "efs-sc"
      }

      storage_provisioner = "efs.csi.aws.com"
      mount_options       = ["tls"]

      parameters = {
        provisioningMode = "efs-ap"
        fileSystemId     = aws_efs_file_system.shared.id
        directoryPerms   = "700"
      }
    }
  nextcloud/install.sh: |
    #!/bin/sh
    helm repo add nextcloud https://nextcloud.github.io/helm/
    helm upgrade --install nextcloud nextcloud/nextcloud --namespace nextcloud --create-namespace --values values.yaml
  nextcloud/values.yaml: |
    nextcloud:
      host: files.shop.io
    persistence:
      enabled: true
      storageClass: efs-sc
      accessMode: ReadWriteMany
      size: 20Gi
cure:
  - file: main.tf
    from: "    directoryPerms   = \"700\"\n"
    to: "    directoryPerms   = \"700\"\n    uid              = \"33\"\n    gid              = \"33\"\n"
error: |
  rsync: [generator] chown "/var/www/html/apps/encryption/appinfo" failed: Operation not permitted (1)
missed: "A script's install is read only beside the cluster's file and for a known component. As a helm_release it is found."
diagnosed: owner-not-changed
