import { findNames } from "../../service/names";
import { NamesRequest } from "../protocol";
import type { Feature } from "../session";

/** Tells the client what a name means, so that its hovers need no parser. */
export const names: Feature = ({ connection, documents, service }) => {
  connection.onRequest(NamesRequest, async (params) => {
    const cursor = documents.cursorOf(params);
    const found = cursor ? await findNames(service, cursor.path, cursor.offset) : [];
    return found.map(({ span, ...name }) => ({ ...name, range: documents.rangeOf(span) }));
  });
  return {};
};
