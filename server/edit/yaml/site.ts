import type { Range, Span } from "../../syntax/source";

/** YAML or JSON text in a plain file, in a heredoc of a configuration, or in a `templatefile()` source. */
export type Host = "file" | "heredoc" | "template";

/** A value as it lies in the user's file. */
export interface YamlSite extends Span {
  readonly host: Host;
}

/** A map, a sequence, or the null that stands where one could. */
export interface YamlCollection extends Range {
  readonly host: Host;
  readonly size: number;
  readonly flow: boolean;
}
