import { UserError } from "../../workspace/api";
import { pathOf } from "../documents";
import type { Feature } from "../session";

export const definition: Feature = ({ connection, documents, service }) => {
  connection.onDefinition(async ({ textDocument, position }) => {
    const path = pathOf(textDocument.uri);
    const offset = path === undefined ? undefined : documents.offsetAt(path, position);
    if (path === undefined || offset === undefined) return [];
    try {
      return (await service.definitions(path, offset)).map((span) => documents.locationOf(span));
    } catch (error) {
      // The mistake has its diagnostic, and a failed request would add a pop-up.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
  return { definitionProvider: true };
};
