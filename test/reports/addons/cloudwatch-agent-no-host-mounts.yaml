source: https://github.com/weaveworks/eks-quickstart-app-dev/issues/12
cause: "The CloudWatch agent DaemonSet mounts only its config and none of the host paths, /rootfs among them, so the agent panics at start."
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
    gitops:
      flux:
        gitProvider: github
        flags:
          owner: shop
          repository: fleet
          branch: main
          path: clusters/shop
  clusters/shop/cloudwatch/setup.yaml: |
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
  clusters/shop/cloudwatch/rbac.yaml: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: cloudwatch-agent
    rules:
      - apiGroups: [""]
        resources: [endpoints, nodes, pods, services]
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
  clusters/shop/cloudwatch/daemonset.yaml: |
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
          volumes:
            - name: config
              configMap: { name: agent-config }
cure:
  - {
      file: clusters/shop/cloudwatch/daemonset.yaml,
      from: "      volumes:\n",
      to: "            - { name: host-root, mountPath: /rootfs, readOnly: true }\n            - { name: containerd, mountPath: /run/containerd/containerd.sock, readOnly: true }\n            - { name: sys, mountPath: /sys, readOnly: true }\n            - { name: disks, mountPath: /dev/disk, readOnly: true }\n      volumes:\n",
    }
  - file: clusters/shop/cloudwatch/daemonset.yaml
    append: "        - name: host-root\n          hostPath: { path: / }\n        - name: containerd\n          hostPath: { path: /run/containerd/containerd.sock }\n        - name: sys\n          hostPath: { path: /sys }\n        - name: disks\n          hostPath: { path: /dev/disk }\n"
error: |
  panic: /rootfs/proc doesn't exists, please use latest yaml templates to launch cloudwatch-agent
found: node-agent-misses-nodes
diagnosed: node-agent-misses-nodes
