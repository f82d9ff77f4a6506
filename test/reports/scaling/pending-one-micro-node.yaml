source: https://velog.io/@yulmwu/kubernetes-eks-max-pods
cause: The only node is a t2.micro with four pod slots, too few for the default add-ons, so CoreDNS stays pending.
found: pods-unschedulable
files:
  cluster.yaml: |
    apiVersion: eksctl.io/v1alpha5
    kind: ClusterConfig
    metadata:
      name: shop
      region: eu-west-1
      version: "1.33"
    vpc:
      cidr: 10.20.0.0/16
    managedNodeGroups:
      - name: main
        instanceType: t2.micro
        desiredCapacity: 1
cure:
  - file: cluster.yaml
    from: t2.micro
    to: t3.medium
error: |
  Warning FailedScheduling 5m11s default-scheduler 0/1 nodes are available: 1 Too many pods. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.
diagnosed: pods-unschedulable
