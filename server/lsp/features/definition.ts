import { UserError } from "../../host/user-error";
import type { Feature } from "../session";

export const definition: Feature = ({ connection, documents, service }) => {
  connection.onDefinition(async (params) => {
    const cursor = documents.cursorOf(params);
    if (!cursor) return [];
    try {
      return (await service.definitions(cursor.path, cursor.offset)).map((span) => documents.locationOf(span));
    } catch (error) {
      // The mistake has its diagnostic, and a failed request would add a pop-up.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
  return { definitionProvider: true };
};
