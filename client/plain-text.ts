// Messages quote the user's files, and the workbench reads markup in some places that look plain.

/** A quick pick draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

/** A notification makes a link, even to a command, of `[text](target)`. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
