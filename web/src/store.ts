/**
 * The reader's work, in this browser. Each piece has a key of its own, `latticewalk:FORMAT:KIND:NAME`, so that two
 * tabs never overwrite each other's problems, and a later format never meets this one's keys.
 */

import type { Dialect, Variant } from "./engine/types";

export const FORMAT = 1;
const PREFIX = `latticewalk:${FORMAT}:`;

export interface OwnProblem {
  name: string;
  file: string;
  /** The controls that `file` is written from, unless it is edited as text. */
  variant?: Variant;
}

interface Kinds {
  setting: string;
  /** By the problem's key, as are the others. */
  input: string;
  program: { language: Dialect | "other"; text: string };
  /** What has been pasted for each input, under "Another language". */
  outputs: Record<string, string>;
  problem: OwnProblem;
}

/** What the browser would not store. It lasts as long as the page. */
const unsaved = new Map<string, string>();

/** Fires `unsaved` when work could not be stored. */
export const storeEvents = new EventTarget();

export const hasUnsavedWork = (): boolean => [...unsaved.keys()].some((key) => !key.startsWith(`${PREFIX}setting:`));

export const keyOf = (kind: keyof Kinds, name: string): string => `${PREFIX}${kind}:${name}`;

export function load<Kind extends keyof Kinds>(kind: Kind, name: string): Kinds[Kind] | undefined {
  try {
    const key = keyOf(kind, name);
    return (JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null") ?? undefined) as Kinds[Kind];
  } catch {
    return undefined;
  }
}

export function save<Kind extends keyof Kinds>(kind: Kind, name: string, value: Kinds[Kind]): void {
  const [key, text] = [keyOf(kind, name), JSON.stringify(value)];
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    if (kind !== "setting") storeEvents.dispatchEvent(new Event("unsaved"));
  }
}

export function names(kind: keyof Kinds): string[] {
  const keys = new Set(unsaved.keys());
  try {
    Object.keys(localStorage).forEach((key) => keys.add(key));
  } catch {
    // A browser that forbids storage has none to list.
  }
  const prefix = keyOf(kind, "");
  return [...keys]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .sort();
}

export function forget(name: string): void {
  for (const kind of ["problem", "input", "program", "outputs"] as const) {
    if (!unsaved.delete(keyOf(kind, name)) || names(kind).includes(name)) localStorage.removeItem(keyOf(kind, name));
  }
}

/** Calls back when another tab changes a piece. */
export function watch(kind: keyof Kinds, name: string, signal: AbortSignal, changed: () => void): void {
  addEventListener("storage", (event) => event.key === keyOf(kind, name) && changed(), { signal });
}
