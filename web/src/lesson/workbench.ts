/** An input, with the output and the lesson that follow it. */

import { button, dataArea, field, fill, h, listing, paragraphs, select } from "../dom";
import { Engine, faultOf, Stopped } from "../engine/client";
import type { Answer, Edit, Fault, Problem } from "../engine/types";
import { takeDrops } from "../files";
import { faultBox, notify } from "../notices";
import { say } from "../words";
import { Stage } from "./stage";

/** After this long, work is shown to be going on, and gives way to newer work. */
const PATIENCE = 250;
const MOST_UNDONE = 200;
const MOST_CASES_LISTED = 200;

const engine = new Engine();

export interface Listeners {
  /** The reader has changed the input. */
  edited(input: string): void;
  /** How a fault is to be shown. */
  explain?(fault: Fault): Fault;
  /** The input has been answered, or else has this fault. */
  settled?(fault: Fault | undefined): void;
}

export class Workbench {
  readonly stage: Stage;
  readonly panel: HTMLElement;
  /** Room for the view's own ways to get an input. */
  readonly sources = h("div", { className: "row" });
  case = 0;
  /** Brings back the input before the last change, whatever made that. */
  readonly undoButton = Object.assign(
    button(say("undo"), () => this.undo()),
    { disabled: true },
  );
  private readonly replaced: string[] = [];
  private readonly area = dataArea({ oninput: () => this.enter(this.area.value) });
  private readonly output = h("div", { className: "output" });
  private readonly cases = h("div");
  private jobs = Promise.resolve();
  /** Counts the changes that make earlier work useless. */
  private turn = 0;
  private isSlow = false;

  constructor(
    private problem: Problem,
    private readonly listeners: Listeners,
    private readonly signal: AbortSignal,
  ) {
    this.stage = new Stage((edit) => this.enqueue({ edit }), signal);
    this.panel = h(
      "section",
      { className: "data" },
      field(say("input"), this.area),
      this.sources,
      this.output,
      this.cases,
    );
    // The browser's own history knows nothing of the board's changes, and would mix two inputs.
    this.area.onbeforeinput = (event) => {
      if (event.inputType.startsWith("history")) event.preventDefault();
      else this.remember(this.area.value);
      if (event.inputType === "historyUndo") this.undo();
    };
    this.area.onkeydown = (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.undo();
    };
    takeDrops(this.panel, (text) => this.enter(text));
    signal.addEventListener("abort", () => this.outdate());
  }

  get input(): string {
    return this.area.value;
  }

  /** An input that the reader has chosen. */
  enter(input: string): void {
    this.listeners.edited(input);
    this.show(input);
  }

  show(input: string, problem = this.problem): void {
    this.problem = problem;
    this.write(input);
    this.outdate();
    this.enqueue();
  }

  /** The reader's own input if they have one, or else an example, or else one that is drawn. */
  begin(input: string | undefined): void {
    if (input === undefined) this.draw(1);
    else this.show(input);
  }

  randomButton(): HTMLElement {
    return button(say("random"), () => this.draw(Math.floor(Math.random() * 1e9)));
  }

  private draw(seed: number): void {
    this.outdate();
    this.enqueue({ seed });
  }

  /** Shows a fault that was found elsewhere, in place of the answer. */
  refuse(fault: Fault): void {
    this.outdate();
    fill(this.output);
    this.stage.say(faultBox(this.listeners.explain?.(fault) ?? fault));
  }

  /** Only puts it in its box. */
  write(input: string): void {
    const old = this.area.value;
    if (old !== input) this.area.value = input;
    if (old !== this.area.value && old !== "") this.remember(old);
    this.undoButton.disabled = this.replaced.length === 0;
    this.area.rows = Math.min(Math.max(input.split("\n", 9).length, 2), 8);
  }

  private remember(input: string): void {
    if (this.replaced.push(input) > MOST_UNDONE) this.replaced.shift();
  }

  private undo(): void {
    const input = this.replaced.pop();
    if (input !== undefined) this.enter((this.area.value = input));
  }

  private outdate(): void {
    this.turn++;
    if (this.isSlow) engine.stop();
  }

  /** Edits wait their turn, since each applies to the input that the last one leaves. */
  private enqueue({ edit, seed }: { edit?: Edit; seed?: number } = {}): void {
    const isChange = edit !== undefined || seed !== undefined;
    const { turn } = this;
    const isCurrent = () => turn === this.turn && !this.signal.aborted;
    this.jobs = this.jobs.then(async () => {
      if (!isCurrent()) return;
      const timer = setTimeout(() => (isCurrent() ? this.wait() : engine.stop()), PATIENCE);
      try {
        const { problem } = this;
        const input = seed === undefined ? this.input : await engine.ask("generate", { problem, seed });
        const answer = await engine.ask("lesson", { problem, input, case: this.case, edit });
        if (isCurrent()) this.present(answer, isChange);
      } catch (error) {
        if (isCurrent()) this.fail(error, isChange);
      } finally {
        clearTimeout(timer);
        this.isSlow = false;
      }
    });
  }

  private wait(): void {
    this.isSlow = true;
    fill(this.output);
    this.stage.say(
      h(
        "p",
        { className: "box row" },
        h("progress"),
        say("working"),
        button(say("stop"), () => engine.stop()),
      ),
    );
  }

  private fail(error: unknown, wasEdit: boolean): void {
    if (error instanceof Stopped) {
      this.turn++;
      return this.stage.say(
        h(
          "p",
          { className: "box row" },
          say("stopped"),
          button(say("tryAgain"), () => this.enqueue()),
        ),
      );
    }
    const fault = faultOf(error);
    if (wasEdit) {
      // A board that cannot be drawn could not be clicked back, so the edit is not made.
      notify(fault.message, fault.place?.within === "file");
      return this.enqueue();
    }
    this.area.ariaInvalid = String(fault.place?.within === "input");
    this.refuse(fault);
    this.listeners.settled?.(fault);
  }

  private present({ input, output, notes, cases, lesson, noLesson }: Answer, wasEdit: boolean): void {
    if (wasEdit) {
      this.write(input);
      this.listeners.edited(input);
    }
    this.area.ariaInvalid = "false";
    fill(this.output, h("h2", {}, say("output")), listing(say("output"), output), paragraphs(notes, "soft"));
    if (lesson) this.stage.show(lesson);
    else this.stage.say(noLesson && faultBox(noLesson));
    this.offerCases(cases, (this.case = lesson?.case ?? Math.min(this.case, Math.max(cases - 1, 0))));
    this.listeners.settled?.(undefined);
  }

  private offerCases(count: number, current: number): void {
    const length = Math.min(count, MOST_CASES_LISTED);
    if (this.cases.querySelector("select")?.length === length) return;
    const options = Array.from({ length }, (_, index): [string, string] => [
      String(index),
      say("caseNumber", index + 1),
    ]);
    const choice = select(options, String(current), (value) => {
      this.case = Number(value);
      this.show(this.input);
    });
    fill(this.cases, count > 1 && field(say("caseShown"), choice, "inline"));
  }
}
