/** What `engine/src` takes and gives. */

export type Language = "en" | "zh";

/** A problem of the catalogue, or else one with a file of its own. */
export interface Problem {
  name: string;
  file?: string;
}

export interface Fault {
  message: string;
  help?: string | null;
  tooLarge?: boolean;
  /** The line is from 1, and the column from 0. */
  place?: { within: "file" | "input"; line: number; column: number; length: number } | null;
}

export interface Listed {
  name: string;
  title: string;
  level: number | null;
  topics: string[];
  source: string;
}

export interface About extends Listed {
  statement: string[];
  bounds: string[];
  examples: string[];
  /** What a `class Solution` must have. */
  method: string | null;
}

export type Pair = [number, number];

export interface Lesson {
  markup: string;
  /** For `mountLesson`, unless there is nothing to step through. */
  data: unknown;
  /** `corner` and `tile` are across and down; `size` is lines and columns. */
  board: { corner: Pair; tile: Pair; size: Pair } | null;
  case: number;
  /** A tool that writes any value suggests one. */
  tools: { label: string; writes: string | null }[];
}

export interface Answer {
  input: string;
  output: string;
  notes: string[];
  cases: number;
  lesson?: Lesson;
  noLesson?: Fault;
}

export interface Edit {
  tool: number;
  tile: Pair;
  value: string;
}

export interface Variant {
  question: string;
  hasNumbers: boolean;
  noRevisit: boolean;
  largest: number;
  clauses: Record<string, string>;
}

export interface Realised {
  file: string;
  input: string;
  /** Unless the input cannot be read. */
  size: Pair | null;
  command: Record<"unix" | "windows", string>;
}

/** Each request, with its reply. */
export interface Requests {
  problems: [{ query: string; topic: string }, { problems: Listed[]; topics: [string, string][] }];
  catalogueFile: [{ name: string }, string];
  about: [{ problem: Problem }, About];
  lesson: [{ problem: Problem; input: string; case: number; edit?: Edit }, Answer];
  generate: [{ problem: Problem; seed: number }, string];
  picture: [{ problem: Problem; input: string; case: number; form: "svg" | "html" }, string];
  solution: [{ problem: Problem; python: boolean }, string];
  handout: [{ problem: Problem; python: boolean }, string];
  pack: [{ problem: Problem; judge: string }, { tests: number; notes: string[] }];
  samples: [{ problem: Problem }, string[]];
  verify: [{ problem: Problem; input: string; output: string }, { expected: string; flaw: string | null }];
  variant: [{ variant: Variant; input: string; size?: Pair }, Realised];
  decode: [object, string];
}

export type Dialect = "cpp" | "c" | "python";

export interface Submission {
  problem: Problem;
  language: Dialect;
  text: string;
  /** What `build` gave, for C and C++. */
  built?: unknown;
}

export interface Lead {
  kind: string;
  line: number;
  quote: string;
  message: string;
}

/** It may come from the sandbox, so nothing in it is trusted to be markup. */
export interface Report {
  /** One of the command's verdicts, or `undecided`, `not-built` or `refused`. */
  verdict: string;
  heading?: string;
  fault?: Fault;
  reasons?: string[];
  errors?: { line: number | null; message: string }[];
  outcome?: string[];
  causes?: string[];
  explanations?: [string, string][];
  evidence?: string[];
  clues?: string[];
  working?: string[];
  notes?: string[];
  leads?: Lead[];
  input?: string;
  expected?: string;
  actual?: string;
  stderr?: string;
  figures?: string | null;
  seed?: string;
}

export type Reports = Record<Language, Report>;
