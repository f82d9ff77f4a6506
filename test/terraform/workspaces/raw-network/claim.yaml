apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: covers
spec:
  storageClassName: gp2
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
