import { resolve } from "node:path/posix";
import { unknown } from "../evaluate/build";
import { UNNAMED_WORKSPACE } from "../evaluate/root";
import { parseTerraformFile } from "../evaluate/directory";
import type { Field } from "../evaluate/field";
import type { Declaration, Root } from "../evaluate/module";
import { sameText, segmentsOf } from "../evaluate/text";
import type { Value } from "../evaluate/value";
import { inputsFromFiles } from "../evaluate/variables";
import { BACKENDS } from "../facts/backends";
import { backendFileOf, usualWorkspaceNames } from "./heuristics/backends";
import type { RootSpec } from "./spec";

/** Where a state is kept. Its texts hold `UNKNOWN` for a part that is not known, and `WORKSPACE` for an unnamed workspace. */
export interface StateAddress {
  readonly backend: string;
  /** The bucket, or the organization. */
  readonly container: string;
  readonly key: string;
  /** It comes from a habit of naming, and not from the files. */
  readonly isGuessed?: boolean;
}

export const UNKNOWN = "…";
export const WORKSPACE = "<workspace>";

/** A backend's setting by name. Nothing is one that is surely not set. */
export type BackendSettings = (name: string) => Value | undefined;

/** The addresses under which a root may keep its state: with no named workspace, that of the default one and of any other. */
export function statesWrittenBy(root: Root, spec: RootSpec): StateAddress[] {
  const given = root.run?.backend;
  if (given) return statesAt(given.type.string() ?? "", settingsIn(given.config), spec);
  const blocks = root.module.declarations("terraform").map(({ body }) => body.block("backend").or(body.block("cloud")));
  const block = blocks.findLast(({ isAbsent }) => !isAbsent);
  const node = block?.value?.origin?.node;
  const backend = node?.kind === "block" ? (node.labels[0] ?? "remote") : "local";
  const file = block && backendFileOf(root.files, spec);
  const fromFile = inputsFromFiles(file ? [{ file, document: parseTerraformFile(file) }] : [], () => root.module);
  const settings: BackendSettings = (name) => (block && settingsIn(block)(name)) ?? fromFile(name);
  const written = statesAt(backend, settings, spec).filter(({ key }) => key !== UNKNOWN);
  const mayRunRemotely = !block || (backend === "remote" && !settings("name") && !settings("prefix"));
  if (!mayRunRemotely) return written;
  const container = patternOf(settings("organization"));
  const guessed = usualWorkspaceNames(spec).map((key) => ({ backend: "remote", container, key, isGuessed: true }));
  // A `cloud` block that selects by tags keeps each workspace under its own name.
  const own = block && spec.workspace !== undefined ? [{ backend, container, key: spec.workspace }] : [];
  return [...(block ? own : written), ...guessed];
}

function statesAt(backend: string, settings: BackendSettings, spec: RootSpec): StateAddress[] {
  const names = spec.workspace === undefined ? ["default", WORKSPACE] : [spec.workspace];
  return names.flatMap((name) => addressOf(backend, settings, name, spec.directory) ?? []);
}

export function isStateReader({ kind, type }: Declaration): boolean {
  return kind === "data" && (type === "terraform_remote_state" || type === "tfe_outputs");
}

/** The state that a `terraform_remote_state` or a `tfe_outputs` reads, unless its backend is not known. */
export function stateReadBy({ type, body, module }: Declaration): StateAddress | undefined {
  const workspace = body.get("workspace");
  if (type === "tfe_outputs")
    return { backend: "remote", container: patternOf(body.get("organization").value), key: patternOf(workspace.value) };
  const name = workspace.isAbsent ? "default" : patternOf(workspace.value);
  const settings = settingsIn(body.block("config"));
  return addressOf(
    body.get("backend").string() ?? "",
    settings,
    name,
    module.root.run?.directory ?? module.root.module.directory,
  );
}

/** `s3 state "books/network.tfstate"`. */
export function describeState({ backend, container, key }: StateAddress): string {
  return `${backend} state "${[container, key].filter((part) => part !== "" && part !== UNKNOWN).join("/")}"`;
}

function settingsIn(config: Field): BackendSettings {
  return (name) => {
    const field = /^(name|prefix)$/.test(name)
      ? config.get(name).or(config.block("workspaces").get(name))
      : config.get(name);
    return field.isAbsent ? undefined : field.value;
  };
}

function addressOf(
  backend: string,
  settings: BackendSettings,
  workspace: string,
  directory: string,
): StateAddress | undefined {
  const facts = Object.hasOwn(BACKENDS, backend) ? BACKENDS[backend] : undefined;
  if (!facts) return undefined;
  const isFixed = workspace === "default" || (backend === "remote" && settings("name") !== undefined);
  const key = (isFixed ? facts.key : (facts.workspaceKey ?? facts.key)).replace(
    /\{(\w+)(?:=([^}]*))?\}/g,
    (_, name: string, fallback?: string) =>
      name === "workspace"
        ? workspace
        : settings(name) || fallback === undefined
          ? patternOf(settings(name))
          : fallback,
  );
  const container = facts.container.map((name) => patternOf(settings(name))).join("/");
  const isPath = backend === "local" && !key.startsWith(UNKNOWN);
  return { backend, container, key: isPath ? resolve(directory, key) : key.replace(/\/+/g, "/").replace(/^\//, "") };
}

/** A string with a mark for each unknown in it. */
export function patternOf(value: Value = unknown()): string {
  return segmentsOf(value)
    .map((part) => (typeof part === "string" ? part : sameText(part, UNNAMED_WORKSPACE) ? WORKSPACE : UNKNOWN))
    .join("");
}
