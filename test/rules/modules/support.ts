/** A root that requires one provider. */
export const requiring = (provider, version, path = "versions.tf") => `
  #- ${path}
  terraform {
    required_providers {
      ${provider} = {
        source  = "hashicorp/${provider}"
        version = "${version}"
      }
    }
  }
`;

export const ROOT = `
  #- aws.tf
  provider "aws" {}
`;

export const locking = (provider, version) => `
  #- .terraform.lock.hcl
  provider "registry.terraform.io/hashicorp/${provider}" {
    version = "${version}"
  }
`;

export const calling = (source, ...lines) =>
  ['module "it" {', `  source = "${source}"`, ...lines.flatMap((line) => ["", `  ${line}`]), "}", ""].join("\n");
