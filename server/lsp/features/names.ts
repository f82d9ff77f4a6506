import { pathOf } from "../documents";
import { findNames } from "../names/find";
import { NamesRequest } from "../names/name";
import type { Feature } from "../session";

/** Tells the client what a name means, so that its hovers need no parser. */
export const names: Feature = ({ connection, documents, service }) => {
  connection.onRequest(NamesRequest, async ({ textDocument, position }) => {
    const path = pathOf(textDocument.uri);
    const offset = path === undefined ? undefined : documents.offsetAt(path, position);
    if (path === undefined || offset === undefined) return [];
    const found = await findNames(service, path, offset);
    return found.map(({ span, ...name }) => ({ ...name, range: documents.rangeOf(span) }));
  });
  return {};
};
