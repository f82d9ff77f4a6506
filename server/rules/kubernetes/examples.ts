/** A manifest for a rule's example. `more` is a further line of the claim's `spec`. */
export function claimExample(more = ""): string {
  return `
  #- claim.yaml
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: covers
  spec:
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: 10Gi
    ${more}`;
}

export function driverExample(more = ""): string {
  return `
    cluster_addons = {
      aws-ebs-csi-driver = {
        service_account_role_arn = var.driver_role_arn${more}
      }
    }`;
}
