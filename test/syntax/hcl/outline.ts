/** Prints a node with its grouping made plain, and with text as its value. */
export function outline(node) {
  const list = (nodes, separator = ", ") => nodes.map(outline).join(separator);
  const intro = () => `for ${node.keyName ? `${node.keyName}, ` : ""}${node.valueName} in ${outline(node.collection)}`;
  return {
    literal: () => String(node.value),
    variable: () => node.name,
    template: () => `'${list(node.parts, "")}'`,
    text: () => node.value,
    interpolation: () => `<${outline(node.expression)}>`,
    "template-if": () => `<if ${outline(node.condition)}|${list(node.whenTrue, "")}|${list(node.whenFalse, "")}>`,
    "template-for": () => `<${intro()}|${list(node.body, "")}>`,
    tuple: () => `[${list(node.items)}]`,
    object: () => `{${list(node.items)}}`,
    item: () => `${outline(node.key)} = ${outline(node.value)}`,
    get: () => `${outline(node.target)}.${node.name}`,
    index: () => `${outline(node.target)}[${outline(node.key)}]`,
    splat: () => `each(${outline(node.target)}, ${outline(node.each)})`,
    "splat-item": () => "it",
    call: () => `${node.name}(${list(node.arguments)}${node.expandsLast ? "..." : ""})`,
    conditional: () => `(${outline(node.condition)} ? ${outline(node.whenTrue)} : ${outline(node.whenFalse)})`,
    binary: () => `(${outline(node.left)} ${node.operator} ${outline(node.right)})`,
    unary: () => `(${node.operator}${outline(node.operand)})`,
    parentheses: () => `((${outline(node.inner)}))`,
    for: () =>
      `[${intro()}: ${node.key ? `${outline(node.key)} => ` : ""}${outline(node.value)}${node.groups ? "..." : ""}` +
      `${node.condition ? ` if ${outline(node.condition)}` : ""}]`,
    attribute: () => `${node.name} = ${outline(node.value)}`,
    block: () => `${[node.type, ...node.labels].join(" ")} {${list([...node.attributes, ...node.blocks], "; ")}}`,
  }[node.kind]();
}
