import { argumentOf } from "../../../server/evaluate/definitions";
import type { Declaration } from "../../../server/evaluate/module";
import { literalText } from "../../../server/evaluate/directory";
import { type Node, nodesIn } from "../../../server/model/plan/graph";

/**
 * By output, the inputs and providers that it waits for. Flags are left out, since no output feeds one. To keep the
 * table small, `output.NAME` stands for all that another output waits for.
 */
export function needsOfOutputs({ child, module: caller }: Declaration): Map<string, string[]> {
  if (!child) return new Map();
  const flags = child.definitions.blocks.filter((each) => {
    const type = each.kind === "variable" ? argumentOf(each, "type")?.node.value : undefined;
    return (type?.kind === "variable" ? type.name : literalText(type)) === "bool";
  });
  const isFlag = new Set(flags.map(({ name }) => name));
  const nameOf = ({ module, name, part, member }: Node): string[] =>
    module !== caller || isFlag.has(member)
      ? []
      : part === "input"
        ? [member]
        : name.startsWith("provider.")
          ? [name]
          : [];

  const outputs = nodesIn(child).filter(({ name }) => name.startsWith("output."));
  const all = outputs
    .map((output) => {
      const reached = new Set([output]);
      for (const node of reached) for (const { to } of node.module === caller ? [] : node.edges) reached.add(to);
      return { name: output.name, needs: new Set([...reached].flatMap(nameOf)) };
    })
    .sort((a, b) => a.needs.size - b.needs.size || (a.name < b.name ? -1 : 1));

  return new Map(
    all.map(({ name, needs }, index) => {
      const subsets = all
        .slice(0, index)
        .filter((other) => other.needs.size > 3 && [...other.needs].every((each) => needs.has(each)));
      const base = subsets.find((other) => other.needs.size === subsets.at(-1)?.needs.size);
      const own = [...needs].filter((each) => !base?.needs.has(each));
      return [name.slice("output.".length), base ? [base.name, ...own] : own];
    }),
  );
}
