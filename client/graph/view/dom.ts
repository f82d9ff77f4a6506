// Text enters the page only through `append`, which never reads it as markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function svg(
  tag: string,
  attributes: Readonly<Record<string, string>>,
  ...children: readonly Node[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A line that may break after the dots, slashes and underscores of an address. */
export function line(className: string, text: string): HTMLElement {
  const pieces = text.split(/(?<=[/_]|\D\.)/).flatMap((piece) => [piece, document.createElement("wbr")]);
  return element("span", className, ...pieces);
}
