/** "external-dns" is the chart of kubernetes-sigs, not Bitnami's of the same name. */
export type ChartName = "aws-load-balancer-controller" | "external-dns";

export interface ChartUpstream {
  /** The repository on GitHub that publishes the chart. */
  readonly repository: string;
  readonly directory: string;
  readonly tagPrefix: string;
}

export const CHARTS: Readonly<Record<ChartName, ChartUpstream>> = {
  // The controller's own repository has the chart too, but its tags hold versions that were never published.
  "aws-load-balancer-controller": {
    repository: "aws/eks-charts",
    directory: "stable/aws-load-balancer-controller",
    tagPrefix: "v",
  },
  "external-dns": {
    repository: "kubernetes-sigs/external-dns",
    directory: "charts/external-dns",
    tagPrefix: "external-dns-helm-chart-",
  },
};

export function chartNames(): ChartName[] {
  return Object.keys(CHARTS) as ChartName[];
}
