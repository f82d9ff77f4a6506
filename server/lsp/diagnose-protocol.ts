import { type Location, RequestType } from "vscode-languageserver-protocol";

export interface DiagnosedCause {
  readonly rule: string;
  readonly outsideTheFiles: string;
  readonly findings: readonly { readonly location: Location; readonly message: string; readonly hasFix: boolean }[];
}

/** Answers with the causes of an error text, the likeliest first. */
export const DiagnoseRequest = new RequestType<{ readonly log: string }, DiagnosedCause[], void>(
  "eksPreflight/diagnose",
);
