apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: covers
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
