import { printHcl } from "../../../edit/hcl/print";
import { wholeLines } from "../../../edit/text";
import { moduleRelease, type ModuleRelease } from "../../../facts/modules";
import { freshName } from "../../../fixes/write";
import type { Move } from "../writing/move";

const [MANAGE, CREATE] = ["manage_aws_auth_configmap", "create_aws_auth_configmap"];
const MAPPINGS = ["aws_auth_roles", "aws_auth_users", "aws_auth_accounts"];

/** Moves the ConfigMap's arguments, with their comments, to a call of the aws-auth submodule. */
export function splitOffAwsAuth(move: Move, to: ModuleRelease): void {
  const isUsed = [MANAGE, CREATE].some((name) => move.has(name) && printHcl(move.code(name) ?? null) !== "false");
  if (!isUsed) {
    const idle = move.from.variables.filter((name) => name.startsWith("aws_auth_") && move.has(name));
    for (const name of idle)
      move.tell("person", move.at(name), `"${name}" is removed, as the ConfigMap was not managed here`);
    move.drop(MANAGE, CREATE, ...idle);
    return;
  }
  if (move.isRepeated) {
    move.refuse(move.at(MANAGE), "it has several instances; move its aws-auth settings out first");
    return;
  }

  const submodule = moduleRelease("eks", "aws-auth", to.version);
  if (submodule) move.added.push(submodule);
  const { declaration, file } = move;
  const name = freshName(declaration.module, "module", "module", `${declaration.name}_aws_auth`);
  const moved = declaration.block.attributes.filter((each) => [MANAGE, CREATE, ...MAPPINGS].includes(each.name));
  const texts = moved.map((attribute) => {
    move.drop(attribute.name);
    return move.takeCommentsAbove(attribute) + move.copy(wholeLines(file.text, attribute) ?? attribute).trim();
  });
  const copied = ["create", "providers"].flatMap((each) =>
    move.has(each) ? `${each} = ${printHcl(move.code(each) ?? null)}` : [],
  );
  const sections = [sourceOf(move, to), ...copied, ...(move.has(MANAGE) ? [] : [`${MANAGE} = false`]), ...texts];
  // The access entries that take over the nodes' mappings come with the cluster's update.
  move.addBlock(`module "${name}"`, [...sections, `depends_on = [${move.label}]`]);

  const why = `so that the ConfigMap is not emptied before module.${name} adopts it`;
  if (move.flag(MANAGE, false) !== false)
    move.changeState(move.at(MANAGE), why, "rm", "kubernetes_config_map_v1_data.aws_auth[0]");
  if (move.flag(CREATE, false) !== false) {
    move.changeState(move.at(CREATE), why, "rm", "kubernetes_config_map.aws_auth[0]");
    move.tell(
      "person",
      move.at(CREATE),
      `import kube-system/aws-auth as module.${name}.kubernetes_config_map.aws_auth[0]`,
    );
  }
  move.tell(
    "person",
    move.at(MANAGE),
    `module.${name} writes only the mappings that you list; the module's own nodes rely on access entries from now on`,
  );
}

function sourceOf({ written: { call } }: Move, { version }: ModuleRelease): string {
  const source = call.declaration.body.get("source").string() ?? "";
  const [address = "", query] = source.split("?");
  const path = `${address.replace(/\/+$/, "")}//modules/aws-auth`;
  if (call.identity.via === "registry")
    return `source = ${printHcl(path)}\nversion = "~> ${version.replace(/\.\d+$/, "")}"`;
  const others = query?.split("&").filter((parameter) => !parameter.startsWith("ref=")) ?? [];
  return `source = ${printHcl(`${path}?${[...others, `ref=v${version}`].join("&")}`)}`;
}
