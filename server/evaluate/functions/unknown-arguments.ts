/** What Terraform's functions give for an argument that is unknown until apply. A test holds this to real plans. */
import type { PlanKnowledge, Value } from "../value";

/** Their result is unknown as soon as any part of an argument is, however deep it lies. */
export const NEEDS_ALL_PARTS: ReadonlySet<string> = new Set([
  ...["try", "can", "compact", "distinct", "join", "setsubtract", "setintersection", "transpose", "sum"],
  ...["format", "jsonencode", "yamlencode"],
]);

/** Their result can be known though a later argument is not. */
const ARGUMENTS_THAT_DECIDE: Readonly<Record<string, number>> = { coalesce: 1, coalescelist: 1, lookup: 2 };

/** They can give a known result for an unknown argument. */
const NEVER_POSTPONED = new Set(["formatlist", "templatefile", "templatestring", "issensitive", "nonsensitive"]);

const RESULTS: readonly (readonly [PlanKnowledge, string])[] = [
  [{ knows: "nothing", type: "string" }, "try lookup element one jsondecode yamldecode"],
  [{ knows: "bounds", type: "string" }, "format jsonencode"],
  [
    { knows: "not null", type: "string" },
    `join lower upper title strrev chomp trim trimspace trimprefix trimsuffix indent substr replace basename dirname
    base64encode base64decode urlencode yamlencode md5 sha1 sha256 cidrsubnet cidrhost cidrnetmask`,
  ],
  [{ knows: "not null", type: "number" }, "length index min max abs ceil floor signum pow sum parseint"],
  [{ knows: "not null", type: "bool" }, "can contains alltrue anytrue startswith endswith strcontains"],
  [
    { knows: "not null", type: "other" },
    `concat flatten compact distinct reverse slice chunklist coalescelist keys values split range regexall
    setintersection setsubtract matchkeys cidrsubnets merge zipmap transpose`,
  ],
  [{ knows: "bounds", type: "other" }, "setunion"],
];

const RESULT_OF = new Map(RESULTS.flatMap(([result, names]) => names.split(/\s+/).map((name) => [name, result])));

const CONVERSIONS: Readonly<Record<string, PlanKnowledge["type"]>> = {
  tostring: "string",
  tonumber: "number",
  tobool: "bool",
  tolist: "other",
  toset: "other",
  tomap: "other",
  sort: "other",
};

/** The arguments that keep the function from running while they are unknown. */
export function postponingArguments(name: string, values: readonly Value[]): readonly Value[] {
  return NEVER_POSTPONED.has(name) ? [] : values.slice(0, ARGUMENTS_THAT_DECIDE[name]);
}

/**
 * What the plan knows of the result, given what it knows of the unknown argument, which is nothing where only a part of
 * that is unknown. Undefined where it may know the result itself.
 */
export function knowledgeAfter(
  name: string,
  argument: PlanKnowledge | undefined,
  [first, second]: readonly Value[],
): PlanKnowledge | undefined {
  const { knows = "nothing", type = "other" } = argument ?? {};
  if (name === "try" || name === "can") return RESULT_OF.get(name);
  if (knows === "shape") return undefined;
  const converted = CONVERSIONS[name];
  if (converted) return { knows: name === "sort" && knows === "nothing" ? "not null" : knows, type: converted };
  if (name === "coalesce") return { knows: "not null", type };
  if (name === "length" && knows === "bounds") return { knows, type: "number" };
  if (name === "startswith" && (knows === "bounds" || second?.kind !== "string" || second.value === ""))
    return undefined;
  // An element has the type of the others, which may be an object's.
  if (
    name === "regex" ||
    (name === "element" && first?.kind === "list") ||
    (name === "lookup" && first?.kind === "map" && first.type === "map")
  )
    return { knows: "shape", type: "other" };
  return RESULT_OF.get(name);
}
