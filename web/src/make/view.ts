/** Make a problem, with controls or as a file. */

import { showLink, showPack, showPicture } from "../documents";
import { button, field, fill, h, listing, select } from "../dom";
import { Editor } from "../editor";
import { faultOf, quick } from "../engine/client";
import type { Fault, Pair, Variant } from "../engine/types";
import { copyButton, download, openButton, takeDrops } from "../files";
import { Workbench } from "../lesson/workbench";
import { addProblem, argumentOf, FIRST_PROBLEM, isOwn, ownProblems, problemOf } from "../problems";
import { go, type Route, settle } from "../route";
import { forget, load, type OwnProblem, save, watch } from "../store";
import { say } from "../words";
import { Controls, NEW_VARIANT } from "./controls";

async function newVariant(): Promise<string> {
  const { file, input } = await quick.ask("variant", { variant: NEW_VARIANT, input: "" });
  return addProblem({ name: "variant", file, variant: NEW_VARIANT }, input);
}

const open = (problem: string) => go({ view: "make", problem });
const openFile = (file: string, name: string) => open(addProblem({ name: name.replace(/\.toml$/i, ""), file }));

/** The reader's problems, and the ways to begin another. */
function library(key: string, own: OwnProblem, renamed: () => void): HTMLElement {
  const choice = select(
    ownProblems().map(([key, { name }]) => [key, name]),
    key,
    open,
  );
  const name = h("input", { value: own.name, spellcheck: false, maxLength: 60 });
  name.oninput = () => {
    own.name = name.value || "problem";
    choice.selectedOptions[0]?.replaceChildren(own.name);
    renamed();
  };
  const known = load("setting", "catalogue") ?? FIRST_PROBLEM;
  const copy = async () =>
    open(addProblem({ name: `my-${known}`, file: await quick.ask("catalogueFile", { name: known }) }));
  const remove = () => {
    if (!confirm(say("confirmDelete", own.name))) return;
    forget(key);
    open(known);
  };
  return h(
    "div",
    { className: "lead" },
    h("div", { className: "controls" }, field(say("ownProblems"), choice), field(say("name"), name)),
    h(
      "div",
      { className: "row" },
      button(say("newVariant"), async () => open(await newVariant())),
      button(say("copyOf", known), copy),
      openButton(say("openFile"), openFile),
      button(say("delete"), remove),
    ),
  );
}

class Maker {
  readonly element: HTMLElement;
  private readonly bench: Workbench;
  private readonly command = h("section", { className: "command" });
  private controls?: Controls;
  private editor?: Editor;
  /** Each change starts from the board that the last one leaves. */
  private jobs = Promise.resolve();

  constructor(
    private readonly key: string,
    private readonly own: OwnProblem,
    signal: AbortSignal,
  ) {
    const problem = () => problemOf(key);
    const edited = (input: string) => save("input", key, input);
    // Behind controls the file is not seen, and the control at fault is marked.
    const explain = (fault: Fault) =>
      own.variant && fault.place?.within === "file" ? { ...fault, place: null } : fault;
    const bench = (this.bench = new Workbench(
      problem(),
      { edited, explain, settled: (fault) => this.settled(fault) },
      signal,
    ));
    const actions = h(
      "div",
      { className: "actions" },
      button(say("problemFile"), () => download(argumentOf(problem()), own.file)),
      button(say("picture"), () => showPicture(problem(), bench.input, bench.case)),
      button(say("pack"), () => showPack(problem())),
      button(say("share"), () => showLink(key, bench.input)),
    );
    fill(
      bench.sources,
      bench.randomButton(),
      bench.undoButton,
      button(say("downloadNamed", "input.txt"), () => download("input.txt", bench.input)),
    );
    const lead = library(key, own, () => this.store());
    lead.append(own.variant ? this.withControls(own.variant) : this.withEditor());
    const side = h("div", { className: "side" }, actions, this.command, bench.panel);
    this.element = h("div", { className: "workshop making" }, lead, bench.stage.element, side);
    takeDrops(lead, openFile);
  }

  async start(): Promise<void> {
    const [problem, stored] = [problemOf(this.key), load("input", this.key)];
    if (this.own.variant) {
      this.bench.write(stored ?? "");
      return this.realise(undefined, stored !== undefined).then(() => this.bench.show(this.bench.input));
    }
    this.store();
    const about = await quick.ask("about", { problem }).catch(() => undefined);
    this.bench.begin(stored ?? (about ? about.examples[0] : ""));
  }

  private store(): void {
    save("problem", this.key, this.own);
    if (!this.own.variant) this.showCommand(`latticewalk judge ${argumentOf(problemOf(this.key))} input.txt`);
  }

  private withControls(variant: Variant): HTMLElement {
    this.controls = new Controls(variant, (size) => void this.realise(size));
    const asFile = () => open(addProblem({ name: this.own.name, file: this.own.file }, this.bench.input));
    return h("div", {}, this.controls.element, h("p", {}, button(say("editAsFile"), asFile)));
  }

  private withEditor(): HTMLElement {
    const changed = (file: string) => {
      this.own.file = file;
      this.store();
      this.bench.show(this.bench.input, problemOf(this.key));
    };
    this.editor = new Editor({ text: this.own.file, label: say("problemFile"), syntax: "toml", changed });
    return h("div", {}, this.editor.element, h("p", { className: "soft" }, say("leaveEditor")));
  }

  /** Writes the file from the controls. With `keepsInput`, the reader has changed the input, which stays as it is. */
  private realise(size?: Pair, keepsInput = false): Promise<void> {
    const work = async ({ variant, file: oldFile }: OwnProblem) => {
      if (!variant) return;
      const old = this.bench.input;
      const { file, input, command, size: shown } = await quick.ask("variant", { variant, input: old, size });
      const isKept = keepsInput || this.bench.input !== old;
      this.own.file = file;
      this.store();
      if (shown) this.controls?.showSize(shown);
      this.showCommand(/Win/.test(navigator.userAgent) ? command.windows : command.unix);
      if (!isKept) save("input", this.key, input);
      if (!keepsInput || file !== oldFile) this.bench.show(isKept ? this.bench.input : input, problemOf(this.key));
    };
    return (this.jobs = this.jobs.then(() => work(this.own)).catch((error) => this.bench.refuse(faultOf(error))));
  }

  private settled(fault: Fault | undefined): void {
    const place = fault?.place?.within === "file" ? fault.place : undefined;
    const message = [fault?.message, fault?.help].filter(Boolean).join("\n");
    this.editor?.remark(place ? [{ ...place, message, severity: "error" }] : []);
    this.controls?.blame(place && this.own.file.split("\n")[place.line - 1]?.split(" ")[0]);
    // The limits and the size follow the board.
    if (!fault) void this.realise(undefined, true);
  }

  private showCommand(command: string): void {
    if (this.command.querySelector("pre")?.textContent === command) return;
    fill(
      this.command,
      h(
        "div",
        { className: "row" },
        h("h2", {}, say("command")),
        copyButton(() => command),
      ),
      listing(say("command"), command),
    );
  }
}

export async function make(route: Route, signal: AbortSignal): Promise<HTMLElement> {
  const key = isOwn(route.problem) ? route.problem : (ownProblems().at(-1)?.[0] ?? (await newVariant()));
  const own = load("problem", key);
  if (!own) throw new Error(key);
  if (!signal.aborted) settle({ view: "make", problem: key });
  // Otherwise the next change here would undo those of another tab.
  watch("problem", key, signal, () => dispatchEvent(new Event("hashchange")));
  const maker = new Maker(key, own, signal);
  await maker.start();
  return maker.element;
}
