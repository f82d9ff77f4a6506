source: https://github.com/aws-samples/amazon-cloudwatch-container-insights/pull/168
cause: "The CloudWatch agent's ClusterRole leaves out services, which the agent lists and watches, so it keeps logging errors."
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
    managedNodeGroups:
      - name: main
        amiFamily: AmazonLinux2023
        instanceType: m6i.large
        minSize: 2
        desiredCapacity: 2
        maxSize: 4
        privateNetworking: true
        iam:
          withAddonPolicies:
            cloudWatch: true
  cloudwatch/00-setup.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: amazon-cloudwatch
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: cloudwatch-agent
      namespace: amazon-cloudwatch
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: agent-config
      namespace: amazon-cloudwatch
    data:
      cwagentconfig.json: |
        {
          "agent": { "region": "eu-west-1" },
          "logs": { "metrics_collected": { "kubernetes": { "cluster_name": "shop", "metrics_collection_interval": 60 } } }
        }
  cloudwatch/10-rbac.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: cloudwatch-agent
    rules:
      - apiGroups: [""]
        resources: [endpoints, nodes, pods]
        verbs: [list, watch]
      - apiGroups: [apps]
        resources: [daemonsets, deployments, replicasets, statefulsets]
        verbs: [list, watch]
      - apiGroups: [batch]
        resources: [jobs]
        verbs: [list, watch]
      - apiGroups: [discovery.k8s.io]
        resources: [endpointslices]
        verbs: [get, list, watch]
      - apiGroups: [""]
        resources: [nodes/proxy]
        verbs: [get]
      - apiGroups: [""]
        resources: [nodes/stats, configmaps, events]
        verbs: [get, create]
      - apiGroups: [""]
        resources: [configmaps]
        resourceNames: [cwagent-clusterleader]
        verbs: [get, update]
      - nonResourceURLs: [/metrics]
        verbs: [get]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: cloudwatch-agent
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: cloudwatch-agent
    subjects:
      - kind: ServiceAccount
        name: cloudwatch-agent
        namespace: amazon-cloudwatch
  cloudwatch/20-daemonset.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: cloudwatch-agent
      namespace: amazon-cloudwatch
    spec:
      selector:
        matchLabels: { app: cloudwatch-agent }
      template:
        metadata:
          labels: { app: cloudwatch-agent }
        spec:
          serviceAccountName: cloudwatch-agent
          nodeSelector: { kubernetes.io/os: linux }
          containers:
            - name: agent
              image: public.ecr.aws/cloudwatch-agent/cloudwatch-agent:1.300039.0b612
              resources:
                requests: { cpu: 200m, memory: 400Mi }
                limits: { memory: 400Mi }
              env:
                - name: HOST_IP
                  valueFrom: { fieldRef: { fieldPath: status.hostIP } }
                - name: HOST_NAME
                  valueFrom: { fieldRef: { fieldPath: spec.nodeName } }
                - name: K8S_NAMESPACE
                  valueFrom: { fieldRef: { fieldPath: metadata.namespace } }
              volumeMounts:
                - { name: config, mountPath: /etc/cwagentconfig }
                - { name: host-root, mountPath: /rootfs, readOnly: true }
                - { name: containerd, mountPath: /run/containerd/containerd.sock, readOnly: true }
                - { name: sys, mountPath: /sys, readOnly: true }
                - { name: disks, mountPath: /dev/disk, readOnly: true }
          volumes:
            - name: config
              configMap: { name: agent-config }
            - name: host-root
              hostPath: { path: / }
            - name: containerd
              hostPath: { path: /run/containerd/containerd.sock }
            - name: sys
              hostPath: { path: /sys }
            - name: disks
              hostPath: { path: /dev/disk }
cure:
  - { file: cloudwatch/10-rbac.yaml, from: "[endpoints, nodes, pods]", to: "[endpoints, nodes, pods, services]" }
found: controller-rbac-missing
