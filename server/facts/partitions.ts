export const COMMERCIAL_PARTITION = "aws";

/** How the names of a partition's regions begin. Source: `partitions.json` of the AWS SDKs. */
const REGION_STARTS: Readonly<Record<string, string>> = {
  "cn-": "aws-cn",
  "us-gov-": "aws-us-gov",
  "us-iso-": "aws-iso",
  "us-isob-": "aws-iso-b",
  "eu-isoe-": "aws-iso-e",
  "us-isof-": "aws-iso-f",
  "eusc-": "aws-eusc",
};

export function partitionOfRegion(region: string): string {
  return Object.entries(REGION_STARTS).find(([start]) => region.startsWith(start))?.[1] ?? COMMERCIAL_PARTITION;
}
