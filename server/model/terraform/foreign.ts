import { argumentsOf } from "../../evaluate/arguments";
import { isLocalSource } from "../../evaluate/directory";
import { referencesWithin } from "../../evaluate/inspect";
import type { Declaration } from "../../evaluate/module";
import type { Reference } from "../../evaluate/value";
import { identifyModule } from "../../facts/modules";
import { concept, type Deployment } from "../deployment";
import { declarationsOf } from "./declarations";

/** A call of a remote module that is in no table, and so may declare anything. */
export interface ForeignCall {
  readonly declaration: Declaration;
  readonly source: string;
}

export const foreignCallsOf = concept((deployment: Deployment): ForeignCall[] =>
  declarationsOf(deployment, "module").flatMap((declaration) => {
    const source = declaration.body.get("source").string();
    return source === undefined || isLocalSource(source) || identifyModule(source) ? [] : [{ declaration, source }];
  }),
);

/** The objects and attributes that the call is given, and so could attach something to. */
export const referencesGivenTo = concept(({ declaration }: ForeignCall): Reference[] =>
  argumentsOf(declaration).flatMap(({ value }) => (value ? referencesWithin(value) : [])),
);

export function isGivenToForeignModule(deployment: Deployment, test: (reference: Reference) => boolean): boolean {
  return foreignCallsOf(deployment).some((call) => referencesGivenTo(call).some(test));
}
