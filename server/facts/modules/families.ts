export interface Upstream {
  /** The address in the Terraform registry. */
  readonly registry: string;
  /** The repository on GitHub. */
  readonly repository: string;
  /** The first release in the tables. Older ones are unknown. */
  readonly since: string;
  /** The tables leave out this module's submodules. */
  readonly rootOnly?: true;
  /** The tables have the types of its variables, since fixes move values between them. */
  readonly hasTypes?: true;
}

export type ModuleFamily =
  "eks" | "iam" | "vpc" | "pod-identity" | "security-group" | "external-dns" | "blueprints-addons" | "blueprints-addon";

export const MODULE_FAMILIES: Readonly<Record<ModuleFamily, Upstream>> = {
  eks: {
    registry: "terraform-aws-modules/eks/aws",
    repository: "terraform-aws-modules/terraform-aws-eks",
    hasTypes: true,
    since: "17.0.0",
  },
  iam: {
    registry: "terraform-aws-modules/iam/aws",
    repository: "terraform-aws-modules/terraform-aws-iam",
    hasTypes: true,
    since: "4.0.0",
  },
  vpc: {
    registry: "terraform-aws-modules/vpc/aws",
    repository: "terraform-aws-modules/terraform-aws-vpc",
    since: "2.0.0",
  },
  "pod-identity": {
    registry: "terraform-aws-modules/eks-pod-identity/aws",
    repository: "terraform-aws-modules/terraform-aws-eks-pod-identity",
    since: "0.0.0",
  },
  "security-group": {
    registry: "terraform-aws-modules/security-group/aws",
    repository: "terraform-aws-modules/terraform-aws-security-group",
    since: "3.0.0",
    rootOnly: true,
  },
  "external-dns": {
    registry: "lablabs/eks-external-dns/aws",
    repository: "lablabs/terraform-aws-eks-external-dns",
    hasTypes: true,
    since: "0.0.0",
  },
  "blueprints-addons": {
    registry: "aws-ia/eks-blueprints-addons/aws",
    repository: "aws-ia/terraform-aws-eks-blueprints-addons",
    since: "0.0.0",
  },
  "blueprints-addon": {
    registry: "aws-ia/eks-blueprints-addon/aws",
    repository: "aws-ia/terraform-aws-eks-blueprints-addon",
    since: "0.0.0",
  },
};

export function moduleFamilies(): ModuleFamily[] {
  return Object.keys(MODULE_FAMILIES) as ModuleFamily[];
}
