/**
 * Code that a fix writes. Strings are always data and get escaped for the place where they land, so a user's text
 * stays text; only `raw` is copied as it is.
 */
export type Code =
  string | number | boolean | null | RawCode | TemplateCode | CallCode | ObjectCode | CodeList | Fields;

export type CodeList = readonly Code[];

/** A field that is `undefined` is left out. */
export interface Fields {
  readonly [key: string]: Code | undefined;
}

export class RawCode {
  constructor(readonly text: string) {}
}

export class TemplateCode {
  constructor(readonly parts: readonly Code[]) {}
}

export class CallCode {
  constructor(
    readonly name: string,
    readonly args: readonly Code[],
  ) {}
}

export class ObjectCode {
  constructor(readonly entries: readonly (readonly [key: Code, value: Code])[]) {}
}

export class BlockCode {
  constructor(
    readonly type: string,
    readonly labels: readonly string[],
    /** Groups of arguments and nested blocks, with an empty line between them. */
    readonly sections: readonly (Fields | BlockCode)[],
  ) {}
}

/** An HCL expression, such as a reference or something that the user wrote elsewhere. */
export function raw(expression: string): RawCode {
  return new RawCode(expression);
}

/** A string in which the parts that are not strings are interpolated. */
export function template(...parts: readonly Code[]): TemplateCode {
  return new TemplateCode(parts);
}

export function call(name: string, ...args: readonly Code[]): CallCode {
  return new CallCode(name, args);
}

/** An object whose keys may be computed. */
export function object(...entries: readonly (readonly [key: Code, value: Code])[]): ObjectCode {
  return new ObjectCode(entries);
}

export function block(
  type: string,
  labels: readonly string[],
  ...sections: readonly (Fields | BlockCode)[]
): BlockCode {
  return new BlockCode(type, labels, sections);
}
