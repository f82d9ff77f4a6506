import { replaceExpression } from "../../edit/hcl/verbs";
import { literalText } from "../../evaluate/directory";
import { type Use, usesIn, usesOf } from "../../evaluate/uses";
import type { ModuleRelease } from "../../facts/modules";
import type { Renames } from "../../facts/renames";
import { raw, removeDeclaration } from "../write";
import { stepsOf } from "../write/rewrite";
import type { HclNode } from "../../syntax/hcl/nodes";
import { descendantsOf } from "../../syntax/hcl/walk";
import type { SourceFile } from "../../syntax/source";
import type { Move } from "./move";

const BLOCKS_OF_ADDRESSES = new Set(["moved", "removed", "import"]);

/** Renames every reading of the call's outputs, and refuses where one is gone or cannot be followed. */
export function renameReaders(move: Move, to: ModuleRelease, outputs: Renames): void {
  const renames = new Map(Object.entries(outputs));
  const lost = new Set(move.from.outputs.filter((name) => renames.has(name) || !to.hasOutput(name)));
  const read = (node: HclNode, file: SourceFile): void => {
    const name = nameIn(node) ?? "";
    const renamed = renames.get(name);
    const at = { file, start: node.start, end: node.end };
    if (renamed === undefined) {
      move.refuse(at, `${to.version} has no output "${name}", which is read here`);
      return;
    }
    const patch =
      node.kind === "get"
        ? replaceExpression({ ...node.nameRange, file }, raw(renamed))
        : replaceExpression({ ...(node.kind === "index" ? node.key : node), file }, renamed);
    move.edit(file.path.endsWith(".json") ? undefined : patch, at, `rename the output "${name}"`);
  };
  for (const use of usesOf(move.declaration)) {
    if (BLOCKS_OF_ADDRESSES.has(use.block.type) && ["from", "to"].includes(use.attribute.name)) continue;
    // Terraform looks only at the module that `depends_on` names.
    const isOrder = use.attribute.name === "depends_on";
    const output = outputIn(use, move.isRepeated);
    const name = output && nameIn(output);
    if (output && name !== undefined) {
      if (renames.has(name) || !(to.hasOutput(name) || isOrder || dropsOutput(move, use))) read(output, use.at.file);
    } else if (lost.size > 0 && !isOrder) {
      for (const node of readingsNear(use, lost)) read(node, use.at.file);
      followWhole(move, use, lost);
    }
  }
}

function outputIn({ at, path }: Use, isRepeated: boolean): HclNode | undefined {
  const steps = stepsOf(at.node);
  // A splat is a step of the path, and no node.
  return steps[isRepeated && steps.length === path.length ? 3 : 2];
}

function nameIn(node: HclNode): string | undefined {
  if (node.kind === "get") return node.name;
  if (node.kind === "index") return literalText(node.key);
  return node.kind === "template" && node.form !== "bare" ? literalText(node) : undefined;
}

/** An output of the root that only shows what is gone goes with it. */
function dropsOutput(move: Move, { block, attribute, at, path }: Use): boolean {
  const output = at.module.declarations("output").find((each) => each.block === block);
  const isCalled = move.instances.some(({ call }) => call.declaration.module.call);
  if (!output || isCalled || attribute.value !== at.node || !move.from.hasOutput(String(path.at(-1)))) return false;
  move.edit(removeDeclaration(output), at, "remove this output");
  move.tell("person", at, `the output "${output.name}" is removed, as the module no longer has what it showed`);
  return true;
}

/** As in `values(module.x)[*].arn`, `lookup(module.x, "arn")` and `[for each in module.x : each.arn]`. */
function readingsNear({ attribute, at }: Use, names: ReadonlySet<string>): HclNode[] {
  const nodes = descendantsOf(attribute);
  const holds = (node: HclNode): boolean => node === at.node || descendantsOf(node).includes(at.node);
  const bound = nodes.flatMap((node) => ("valueName" in node && holds(node.collection) ? node.valueName : []));
  const readings = nodes.flatMap((node): HclNode[] => {
    if (node.kind === "splat") return holds(node.target) ? stepsOf(node.each).slice(0, 1) : [];
    if (node.kind === "call")
      return node.name === "lookup" && node.arguments[0] === at.node ? node.arguments.slice(1, 2) : [];
    if (node.kind !== "get" && node.kind !== "index") return [];
    return holds(node.target) || (node.target.kind === "variable" && bound.includes(node.target.name)) ? [node] : [];
  });
  return readings.filter((node) => names.has(nameIn(node) ?? ""));
}

/** The call's outputs leave as one object, so that any reading of an old name further on may be of them. */
function followWhole(move: Move, use: Use, names: ReadonlySet<string>): void {
  if (readingsNear(use, names).length > 0) return;
  const modules = move.instances.flatMap(({ deployment }) => deployment.root.modules);
  const suspect = modules.flatMap(usesIn).find((other) => stepsPastName(other).some((step) => names.has(String(step))));
  if (suspect) move.refuse(suspect.at, "its outputs are passed on as a whole, and this may read one that changes");
  else
    move.tell("person", use.at, `all outputs are passed on here, and readers elsewhere lose ${[...names].join(", ")}`);
}

/** What a reference reads within the variable, local or output that it names. */
function stepsPastName({ path, at }: Use): Use["path"] {
  const [root, name] = path;
  if (root !== "module") return root === "data" ? [] : path.slice(root === "var" || root === "local" ? 2 : 1);
  const call = at.module.declarations("module").find((each) => each.name === name);
  return call?.child ? path.slice(call.key === undefined && call.isCertain ? 3 : 4) : [];
}
