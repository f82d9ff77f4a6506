/** A call of the EKS module for a rule's example. `more` is its further arguments, indented as they will stand. */
export function eksExample(major: 19 | 20 | 21, more: string): string {
  return `
  module "eks" {
    source  = "terraform-aws-modules/eks/aws"
    version = "~> ${major}.0"

    ${major < 21 ? "cluster_name" : "name"} = "books"
${more}
  }
`;
}

/** The same with one managed node group, whose arguments these are. */
export function nodeGroupExample(more: string, version = "1.35"): string {
  return eksExample(
    20,
    `
    cluster_version = "${version}"

    eks_managed_node_groups = {
      main = {
        ${more}
      }
    }`,
  );
}
