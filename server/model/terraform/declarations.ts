import { isLocalSource } from "../../evaluate/directory";
import type { Declaration, DeclarationKind, HiddenBlock } from "../../evaluate/module";
import { Several } from "../../evaluate/truth";
import { concept, type Deployment } from "../deployment";

const byKindAndType = concept(({ root }: Deployment) => {
  const index = new Map<string, Declaration[]>();
  for (const module of root.modules) {
    for (const declaration of [...module.declarations("resource"), ...module.declarations("data")]) {
      const key = `${declaration.kind} ${declaration.type}`;
      if (!index.get(key)?.push(declaration)) index.set(key, [declaration]);
    }
  }
  return index;
});

/** What cannot be read: broken blocks, and local modules that are broken or missing. */
export const hiddenIn = concept((deployment: Deployment): HiddenBlock[] => {
  const broken = deployment.root.modules.flatMap(({ hidden }) => hidden);
  const mayBeLocal = (source: string | undefined): boolean => source === undefined || isLocalSource(source);
  const unread = declarationsOf(deployment, "module").filter(({ body, child }) => {
    const source = body.get("source");
    return !child && !source.isAbsent && mayBeLocal(source.string());
  });
  return [
    ...broken.map((block) => (block.kind === "module" && mayBeLocal(block.source) ? {} : block)),
    ...unread.map(() => ({})),
  ];
});

/** In the root and in every local module that it calls. */
export function declarationsOf({ root }: Deployment, kind: DeclarationKind): Declaration[] {
  return root.modules.flatMap((module) => module.declarations(kind));
}

export function resourcesOf(deployment: Deployment, ...types: readonly string[]): Several<Declaration> {
  return ofTypes(deployment, "resource", types);
}

export function dataSourcesOf(deployment: Deployment, ...types: readonly string[]): Several<Declaration> {
  return ofTypes(deployment, "data", types);
}

function ofTypes(deployment: Deployment, kind: DeclarationKind, types: readonly string[]): Several<Declaration> {
  const mayBeOne = (block: HiddenBlock): boolean =>
    block.kind === undefined || (block.kind === kind && (block.label === undefined || types.includes(block.label)));
  const found = types.flatMap((type) => byKindAndType(deployment).get(`${kind} ${type}`) ?? []);
  return new Several(found, !hiddenIn(deployment).some(mayBeOne));
}
