/** Searches for an input that the program fails. This is the only place where a user's program runs. */

import init, { check } from "../../generated/engine";
import type { Submission } from "../engine/types";
import type { Executable } from "./clang";
import { Compiled } from "./compiled";
import type { Checked } from "./compiler-worker";
import type { Files } from "./files";
import type { Program, Terms } from "./machine";
import { Python } from "./python";

export interface Test {
  engine: ArrayBuffer;
  submission: Submission;
  /** What Clang has built, or else Python's files. */
  program: { executable: Executable } | { python: Files };
  seed: number;
  seconds: number;
}

/** The phases are those of the crate `latticewalk-stress`. */
export type News =
  { phase: number; runs: number } | { waitsForCompiler: true } | { report: string } | { crash: string };

const PROGRESS_INTERVAL = 100;

/** `Machine` of `engine/src/check/machine.rs`. */
class Machine {
  checked = "null";
  private checkedProgram?: Program;
  private told = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly program: Program,
    private readonly arrival: Promise<Checked | undefined>,
  ) {}

  run(input: Uint8Array, json: string): { facts: string; output: Uint8Array; errors: Uint8Array } {
    const terms = JSON.parse(json) as Terms;
    const program = (terms.fill && this.checkedProgram) || this.program;
    // The input is a view of the engine's memory.
    const { output, errors, ...facts } = program.run(input.slice(), terms);
    return { facts: JSON.stringify(facts), output, errors };
  }

  write(name: string, text: string): void {
    this.program.write?.(name, text);
  }

  progress(phase: number, runs: number): void {
    if (performance.now() - this.told < PROGRESS_INTERVAL) return;
    this.told = performance.now();
    this.port.postMessage({ phase, runs } satisfies News);
  }

  async ready(): Promise<void> {
    this.port.postMessage({ waitsForCompiler: true } satisfies News);
    const checked = await this.arrival;
    if (!checked?.executable) return;
    this.checkedProgram = await Compiled.load(checked.executable);
    this.checked = checked.facts;
  }
}

/** The port brings a `Test`, and then for C and C++ the build with checks. */
async function serve(port: MessagePort): Promise<string> {
  const next = <Message>() =>
    new Promise<Message>((resolve) => (port.onmessage = ({ data }) => resolve(data as Message)));
  const { engine, submission, program, seed, seconds } = await next<Test>();
  const arrival = "python" in program ? Promise.resolve(undefined) : next<Checked | undefined>();
  await init({ module_or_path: engine });
  const loaded = await ("python" in program ? Python.load(program.python) : Compiled.load(program.executable));
  Error.stackTraceLimit = 64;
  return check(JSON.stringify(submission), new Machine(port, loaded, arrival), seed, seconds);
}

self.onmessage = ({ ports: [port] }) => {
  if (!port) return;
  const crash = (error: unknown) => port.postMessage({ crash: String(error) } satisfies News);
  // A fault within the engine's own turn does not reject the promise that it gave.
  self.addEventListener("error", ({ message }) => crash(message));
  self.addEventListener("unhandledrejection", ({ reason }) => crash(reason));
  serve(port).then((report) => port.postMessage({ report } satisfies News), crash);
};
