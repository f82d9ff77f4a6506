source: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/issues/1662
cause: "The EBS add-on runs its snapshotter sidecar, but nothing installs the snapshot CRDs and controller, so it logs errors without end and snapshots cannot be taken."
base: [vpc.tf, eks-21.tf, providers.tf]
files:
  main.tf: |
    resource "aws_iam_role" "ebs_csi" {
      name = "shop-ebs-csi"

      assume_role_policy = jsonencode({
        Version = "2012-10-17"
        Statement = [{
          Effect    = "Allow"
          Action    = ["sts:AssumeRole", "sts:TagSession"]
          Principal = { Service = "pods.eks.amazonaws.com" }
        }]
      })
    }

    resource "aws_iam_role_policy_attachment" "ebs_csi" {
      role       = aws_iam_role.ebs_csi.name
      policy_arn = "arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"
    }

    resource "aws_eks_addon" "ebs_csi" {
      cluster_name = module.eks.cluster_name
      addon_name   = "aws-ebs-csi-driver"

      pod_identity_association {
        role_arn        = aws_iam_role.ebs_csi.arn
        service_account = "ebs-csi-controller-sa"
      }

      depends_on = [module.eks, aws_iam_role_policy_attachment.ebs_csi]
    }
cure:
  - file: main.tf
    append: |
      resource "aws_eks_addon" "snapshot_controller" {
        cluster_name = module.eks.cluster_name
        addon_name   = "snapshot-controller"

        depends_on = [module.eks]
      }
error: |
  Failed to watch *v1.VolumeSnapshotContent: failed to list *v1.VolumeSnapshotContent: the server could not find the requested resource (get volumesnapshotcontents.snapshot.storage.k8s.io)
missed: "Volumes work without those CRDs, and nothing in the files asks for a snapshot."
diagnosed: snapshot-kinds-missing
