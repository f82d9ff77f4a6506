source: https://github.com/eksctl-io/eksctl/issues/5438
cause: The eksctl configuration asks for the coredns add-on but defines no nodes, so the add-on cannot become healthy.
missed: "eksctl no longer waits for CoreDNS on a cluster with no nodes, and these are often added in a later step."
files:
  cluster.yaml: |
    apiVersion: eksctl.io/v1alpha5
    kind: ClusterConfig
    metadata:
      name: shop
      region: eu-west-1
      version: "1.34"
    iam:
      withOIDC: true
    addons:
      - name: vpc-cni
      - name: kube-proxy
      - name: coredns
cure:
  - file: cluster.yaml
    append: |
      managedNodeGroups:
        - name: main
          instanceType: m6i.large
          minSize: 2
          desiredCapacity: 2
          maxSize: 4
          privateNetworking: true
