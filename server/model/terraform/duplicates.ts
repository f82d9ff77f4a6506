import { distinctBy, groupBy } from "../../common/collections";
import { Field } from "../../evaluate/field";
import type { Declaration } from "../../evaluate/module";
import { sameText, sketch, textOfValue } from "../../evaluate/text";
import { and } from "../../evaluate/truth";
import { clashesOf } from "../clusters/claims";
import { clusterNamedBy, clusterReachedBy, mayBeAlternatives, mayShareCluster } from "../clusters/links";
import { isAboutEks } from "../clusters/presence";
import { settingsOf } from "../clusters/settings";
import { eksctlAnnotationsOf } from "../eksctl/identity";
import { isSameAccount, serviceAccountsOf } from "../identity/accounts";
import { shareProvider } from "../identity/aws-accounts";
import { servesCluster } from "../identity/grammar/documents";
import type { Install } from "../installs/install";
import { installsOf } from "../installs/installs";
import { objectsOf } from "../kubernetes/objects";
import type { Mistake } from "../mistake";
import { isMentioned } from "../pitfalls/match";
import { nameOf } from "../plan/graph";
import { type Stack, type Subject, subjectOf } from "../stack";
import { modulesOf, resourcesOf } from "./declarations";
import { dependsOn } from "./order";
import { providerFor } from "./providers";

export const TAKEN = {
  iam: "EntityAlreadyExists",
  release: "a name that is still in use",
  unowned: "cannot be imported into the current release",
  object: "already exists",
} as const;

/** The objects that every cluster starts with, and that people declare again. */
const BUILT_IN = new Set(["StorageClass gp2", "Namespace default", "Namespace kube-system"]);

/** What two parts of the configuration both create, so that the second fails. */
export function duplicatesOf(stack: Stack): Mistake[] {
  const all = [
    ...iamNames(stack),
    ...openIdProviders(stack),
    ...releases(stack),
    ...releasesOfModules(stack),
    ...accounts(stack),
    ...builtIn(stack),
    ...clashesOf(stack).map(({ first, second: { subject, what } }) =>
      twice(subject, Field.of(undefined, subject.place), what, first.subject, TAKEN.object),
    ),
  ];
  // What is imported is not created.
  const isImported = ({ subject }: Mistake): boolean =>
    isMentioned({ stack, subject }, /^import \{|terraform import|\bdelete (sc|storageclass)\b/m);
  return [...redeclarations(stack), ...all.filter((mistake) => !isImported(mistake))];
}

/** The first of each file, as a file that was copied repeats many. */
function redeclarations(stack: Stack): Mistake[] {
  const all = modulesOf(stack).flatMap((module) =>
    module.definitions.blocks.flatMap(({ repeats, layers: [{ file, node }] }): Mistake | [] => {
      const [first] = repeats ? module.instancesOf(repeats) : [];
      if (!repeats || !first) return [];
      const place = { ...first.place, file, start: node.start, end: node.start + node.type.length };
      return {
        subject: { label: nameOf(repeats), place },
        field: Field.of(undefined, place),
        isInKey: true,
        problem: "is declared a second time in its folder, so Terraform will refuse the configuration",
        related: { at: first.place, message: "The first declaration." },
      };
    }),
  );
  return all.length > 0 && isAboutEks(stack) ? distinctBy(all, ({ subject }) => subject.place.file.path) : [];
}

function twice(subject: Subject, field: Field, what: string, first: Subject, sign: string): Mistake {
  const problem = `creates ${what}, as ${first.label} does, so whichever comes second fails`;
  return {
    subject,
    field,
    isInKey: true,
    problem,
    sign,
    related: { at: first.place, message: "It is created here too." },
  };
}

/** Pairs each resource with the first one that has its key, where the two are the same. */
function repeats(
  resources: readonly Declaration[],
  keyOf: (resource: Declaration) => string | undefined,
  isSame: (one: Declaration, other: Declaration) => boolean,
): [Declaration, Declaration][] {
  const groups = groupBy(
    resources.filter(({ isCertain }) => isCertain),
    keyOf,
  );
  return [...groups].flatMap(([key, [first, ...others]]) => {
    const second =
      key === undefined
        ? undefined
        : others.find((each) => each.module.root === first.module.root && isSame(each, first));
    return second ? [[first, second]] : [];
  });
}

function iamNames(stack: Stack): Mistake[] {
  if (!servesCluster(stack)) return [];
  return ["role", "policy"].flatMap((kind) => {
    const keyOf = ({ body }: Declaration): string | undefined => body.get("name").string()?.toLowerCase() || undefined;
    return repeats(resourcesOf(stack, `aws_iam_${kind}`).items, keyOf, shareProvider).map(([first, second]) => {
      const name = second.body.get("name");
      return twice(subjectOf(second), name, `the ${kind} "${name.string() ?? ""}"`, subjectOf(first), TAKEN.iam);
    });
  });
}

function openIdProviders(stack: Stack): Mistake[] {
  return resourcesOf(stack, "aws_iam_openid_connect_provider").items.flatMap((resource): Mistake | [] => {
    const url = resource.body.get("url");
    const cluster = !String(url.reference?.path.at(-1)).endsWith("endpoint") ? clusterNamedBy(stack, url) : undefined;
    const flag = cluster?.call?.isEnabled ? settingsOf(cluster).makesOpenIdProvider : undefined;
    if (
      !cluster?.declaration ||
      !flag?.bool(false) ||
      !resource.isCertain ||
      !shareProvider(resource, cluster.declaration)
    )
      return [];
    return twice(subjectOf(resource), url, "the cluster's OpenID provider", cluster, TAKEN.iam);
  });
}

function releases(stack: Stack): Mistake[] {
  const keyOf = ({ body }: Declaration): string | undefined => {
    const [namespace, name] = [body.get("namespace").string("default"), body.get("name").string()];
    return namespace && name && body.get("upgrade_install").isAbsent ? `${namespace}/${name}` : undefined;
  };
  const isSame = (one: Declaration, other: Declaration): boolean =>
    providerFor(one, "helm").block === providerFor(other, "helm").block &&
    mayShareCluster(clusterReachedBy(stack, one, "helm"), clusterReachedBy(stack, other, "helm"));
  return repeats(resourcesOf(stack, "helm_release").items, keyOf, isSame).map(([first, second]) =>
    twice(
      subjectOf(second),
      second.body.get("name"),
      `the release ${keyOf(second) ?? ""}`,
      subjectOf(first),
      TAKEN.release,
    ),
  );
}

function releasesOfModules(stack: Stack): Mistake[] {
  const { items } = installsOf(stack);
  const wrapped = items.filter(({ via, prefix }) => via === "blueprints" && prefix.length === 0);
  return wrapped.flatMap((first): Mistake | [] => {
    const isSame = ({ via, release, namespace, cluster }: Install): boolean =>
      via === "helm_release" &&
      cluster === first.cluster &&
      and(sameText(release, first.release), sameText(namespace, first.namespace)) === true;
    const second = items.find(isSame);
    const name = second?.declaration?.body.get("name");
    return second && name ? twice(second, name, `the release ${sketch(first.release)}`, first, TAKEN.release) : [];
  });
}

function accounts(stack: Stack): Mistake[] {
  const written = serviceAccountsOf(stack).items.filter(
    ({ object }) => object.declaration?.isCertain && object.annotations.get("meta.helm.sh/release-name").isAbsent,
  );
  const others = [
    ...written.map(({ object, namespace, name }) => ({ namespace, name, maker: object, isApplied: !object.isTyped })),
    ...eksctlAnnotationsOf(stack).items.flatMap((each) =>
      each.isCertain ? { ...each, maker: each, isApplied: false } : [],
    ),
  ];
  if (others.length === 0) return [];
  const byName = groupBy(others, ({ name }) => sketch(name));
  return installsOf(stack)
    .items.filter(makesItsAccount)
    .flatMap((install): Mistake | [] => {
      const { serviceAccount: account, declaration, values, cluster } = install;
      const other = byName.get(sketch(account.name))?.find(
        ({ maker, isApplied, ...name }) =>
          isSameAccount(name, account) &&
          maker.cluster === cluster &&
          !mayBeAlternatives(stack, maker, install) &&
          // A manifest that is applied after the release only changes the account.
          (!isApplied || (declaration && maker.declaration && dependsOn(declaration, maker.declaration))),
      );
      if (!other) return [];
      const field = declaration?.body.get("name") ?? values;
      return twice(install, field, `the service account ${sketch(account.name)}`, other.maker, TAKEN.unowned);
    });
}

/** Whether the release creates its service account. For an unknown chart, only an explicit `create` shows that. */
function makesItsAccount({ chart, via, declaration, values, serviceAccount, isCertain }: Install): boolean {
  const { isCreated, name, rolePath } = serviceAccount;
  const isExplicit = values.get(...rolePath.slice(0, -2), "create").bool(false) === true;
  return (
    isCertain &&
    ["helm_release", "blueprints", "flux"].includes(via) &&
    isCreated === true &&
    textOfValue(name) !== undefined &&
    (chart?.publisher === "upstream" || isExplicit) &&
    declaration?.body.get("take_ownership").isAbsent !== false
  );
}

function builtIn(stack: Stack): Mistake[] {
  return objectsOf(stack, "StorageClass", "Namespace").items.flatMap((object): Mistake | [] => {
    const { kind, name: field, isTyped, cluster, declaration } = object;
    const name = `${kind} ${field.string() ?? ""}`;
    if (!isTyped || !declaration?.isCertain || !cluster?.declaration || !BUILT_IN.has(name)) return [];
    const problem = `creates the ${name}, which the cluster starts with, so it fails`;
    return { subject: object, field, problem, sign: TAKEN.object };
  });
}
