/** Problems by key: a name of the catalogue, or `own.` and a number for one that is stored here. */

import type { Problem } from "./engine/types";
import { load, names, type OwnProblem, save } from "./store";

export const FIRST_PROBLEM = "pawn";

export const isOwn = (key: string): boolean => key.startsWith("own.");

/** A name that is safe as a file's and in a command. */
export function fileName(name: string): string {
  return (
    name
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .replace(/^-+|-+$/g, "")
      .slice(0, 60) || "problem"
  );
}

export function problemOf(key: string): Problem {
  const own = load("problem", key);
  return own ? { name: fileName(own.name), file: own.file } : { name: key };
}

/** What the command calls it. */
export const argumentOf = ({ name, file }: Problem): string => fileName(name) + (file === undefined ? "" : ".toml");

/** The oldest first. */
export function ownProblems(): [string, OwnProblem][] {
  return names("problem").flatMap((key) => {
    const own = load("problem", key);
    return own ? [[key, own] as [string, OwnProblem]] : [];
  });
}

/** Stores it beside the others, under a name that none of them has, and gives its key. */
export function addProblem(problem: OwnProblem, input?: string): string {
  const taken = ownProblems().map(([, own]) => own.name);
  let [name, time] = [problem.name, Date.now()];
  for (let number = 2; taken.includes(name); number++) name = `${problem.name}-${number}`;
  while (load("problem", `own.${time}`)) time++;
  save("problem", `own.${time}`, { ...problem, name });
  if (input !== undefined) save("input", `own.${time}`, input);
  return `own.${time}`;
}
