/** What `engine/src/check/machine.rs` asks of whatever runs a program, and the clock of one run. */

export interface Terms {
  milliseconds: number;
  mostOutput: number;
  /** The files that hold the input, and those that may take the output. */
  inputs: string[];
  outputs: string[];
  hasStdin: boolean;
  hasStdout: boolean;
  /** For Python: the script and its arguments. */
  words: string[];
  /** For the build with checks, which this asks for. */
  fill?: string;
}

export type End =
  | { exit: number }
  | { signal: number }
  | { lack: string }
  | "time"
  | "flood"
  | "throw"
  | "recursion"
  | "memory"
  | "wreck";

export interface Ran {
  end: End;
  output: Uint8Array;
  errors: Uint8Array;
  milliseconds: number;
  /** The bytes that it asked for. */
  reserved: number;
  ignoredInput: boolean;
}

export interface Program {
  run(input: Uint8Array, terms: Terms): Ran;
  write?(name: string, text: string): void;
}

/** Of the error stream, so many bytes are kept. */
export const ERRORS_KEPT = 256 << 10;

export class Timer {
  private started = performance.now();

  constructor(private readonly allowed: number) {}

  /** Charges the time without waiting for it. */
  sleep(milliseconds: number): void {
    this.started -= milliseconds;
  }

  get elapsed(): number {
    return performance.now() - this.started;
  }

  get isUp(): boolean {
    return this.elapsed > this.allowed;
  }
}

/** How engines say that their own stack is full. */
export function isStackOverflow(error: unknown): boolean {
  return /call stack|too much recursion/i.test(String(error));
}
