/** Where the reader is, as the part of the address after `#`, which no host ever sees. */

import { addProblem, FIRST_PROBLEM, isOwn, ownProblems, problemOf } from "./problems";
import { load } from "./store";
import type { Phrase } from "./words";

/** The version of the links. */
const FORMAT = "1";

export const VIEWS = ["learn", "check", "make"] as const;

export interface Route {
  view: (typeof VIEWS)[number];
  /** A problem's key. */
  problem: string;
  /** Shown in place of the reader's own input, which it replaces only once it is edited. */
  input?: string;
}

export function address({ view, problem, input }: Route, more: Record<string, string> = {}): string {
  const parts = { v: FORMAT, view, problem, ...more, ...(input === undefined ? {} : { input }) };
  return `#${new URLSearchParams(parts).toString()}`;
}

/** An address that works in any browser. It never holds a program. */
export function link(key: string, input: string): string {
  const { name, file } = problemOf(key);
  return new URL(address({ view: "learn", problem: name, input }, file === undefined ? {} : { file }), location.href)
    .href;
}

/** A problem file in the address joins the reader's own. `trouble` says why the address was not followed. */
export function readRoute(): { route: Route; trouble?: Phrase } {
  const parts = new URLSearchParams(location.hash.slice(1));
  const last = load("setting", "problem") ?? FIRST_PROBLEM;
  const exists = (key: string) => !isOwn(key) || load("problem", key) !== undefined;
  const usual: Route = { view: "learn", problem: exists(last) ? last : FIRST_PROBLEM };
  if (!parts.has("v")) return { route: usual };
  if (parts.get("v") !== FORMAT) return { route: usual, trouble: "newerLink" };
  const view = VIEWS.find((name) => name === parts.get("view")) ?? "learn";
  const [file, input] = [parts.get("file"), parts.get("input") ?? undefined];
  let problem = parts.get("problem") ?? usual.problem;
  if (file !== null)
    problem = ownProblems().find(([, own]) => own.file === file)?.[0] ?? addProblem({ name: problem, file }, input);
  return exists(problem)
    ? { route: { view, problem, input } }
    : { route: { ...usual, view }, trouble: "problemIsElsewhere" };
}

export function go(route: Route): void {
  location.hash = address(route);
}

/** Changes the address of the screen that is already shown. */
export function settle(route: Route): void {
  history.replaceState(null, "", address(route));
}
