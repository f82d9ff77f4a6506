import type { Range, SyntaxProblem } from "../source";

/** Nodes hold offsets and no path, so files with the same text share one tree. */
export interface HclDocument extends Body {
  readonly format: "native" | "json";
  /** Top-level items that do not parse. They are in neither `attributes` nor `blocks`. */
  readonly broken: readonly BrokenItem[];
  readonly comments: readonly Range[];
}

export interface BrokenItem extends Range {
  /** As much of the header as could be read: `["resource", "aws_subnet"]`, or the name of an attribute. */
  readonly header: readonly string[];
  readonly problem: SyntaxProblem;
}

export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

export interface Block extends Range, Body {
  readonly kind: "block";
  readonly type: string;
  readonly labels: readonly string[];
  readonly labelRanges: readonly Range[];
  /** The type and the labels. */
  readonly header: Range;
  /** From `{` to `}`, both included. */
  readonly braces: Range;
  /** It is not written, but stands for other text, such as a Terragrunt unit's `inputs`. */
  readonly isImplied?: true;
}

export interface Attribute extends Range {
  readonly kind: "attribute";
  readonly name: string;
  readonly nameRange: Range;
  readonly value: Expression;
}

export type Expression =
  | Literal
  | Template
  | Tuple
  | ObjectExpression
  | Variable
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Conditional
  | Binary
  | Unary
  | For
  | Parentheses;

export interface Literal extends Range {
  readonly kind: "literal";
  readonly value: number | boolean | null;
}

/** Every string is a template, with or without interpolations. */
export interface Template extends Range {
  readonly kind: "template";
  /** `bare` is an object's unquoted key, and `file` the whole of a `templatefile()` source. */
  readonly form: "quoted" | "heredoc" | "bare" | "file";
  readonly parts: readonly TemplatePart[];
  /** The user is typing in its one part, whose `value` and `end` follow the keys. So does its own `end`. */
  readonly isEdited?: boolean;
}

export type TemplatePart = TemplateText | Interpolation | TemplateIf | TemplateFor;

/**
 * Text with escapes, `~` and a heredoc's indentation already dealt with. It is split so that each part is either
 * a verbatim copy of its range or one escape, which lets an offset in the value be traced to the file.
 */
export interface TemplateText extends Range {
  readonly kind: "text";
  readonly value: string;
}

/** The range includes `${` and `}`. */
export interface Interpolation extends Range {
  readonly kind: "interpolation";
  readonly expression: Expression;
}

export interface TemplateIf extends Range {
  readonly kind: "template-if";
  readonly condition: Expression;
  readonly whenTrue: readonly TemplatePart[];
  readonly whenFalse: readonly TemplatePart[];
}

export interface TemplateFor extends Range, Iteration {
  readonly kind: "template-for";
  readonly body: readonly TemplatePart[];
}

export interface Tuple extends Range {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectExpression extends Range {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

export interface ObjectItem extends Range {
  readonly kind: "item";
  readonly key: Expression;
  readonly value: Expression;
}

export interface Variable extends Range {
  readonly kind: "variable";
  readonly name: string;
}

export interface GetAttribute extends Range {
  readonly kind: "get";
  readonly target: Expression;
  readonly name: string;
  readonly nameRange: Range;
}

/** `a[0]`, and the older `a.0`. */
export interface Index extends Range {
  readonly kind: "index";
  readonly target: Expression;
  readonly key: Expression;
}

/** In `a[*].b[0]`, `target` is `a`, and `each` is `.b[0]` applied to a `SplatItem`. */
export interface Splat extends Range {
  readonly kind: "splat";
  readonly target: Expression;
  readonly each: Expression;
}

export interface SplatItem extends Range {
  readonly kind: "splat-item";
}

export interface Call extends Range {
  readonly kind: "call";
  /** With its namespace, if any: `provider::aws::arn_parse`. */
  readonly name: string;
  readonly arguments: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expandsLast: boolean;
}

export interface Conditional extends Range {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export type BinaryOperator = "+" | "-" | "*" | "/" | "%" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||";

export interface Binary extends Range {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Unary extends Range {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export interface Iteration {
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
}

export interface For extends Range, Iteration {
  readonly kind: "for";
  /** Present when the result is an object. */
  readonly key?: Expression;
  readonly value: Expression;
  readonly condition?: Expression;
  /** The value is followed by `...`. */
  readonly groups: boolean;
}

export interface Parentheses extends Range {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

export type HclNode = Block | Attribute | ObjectItem | Expression | TemplatePart;
