/** A lesson on the screen, under the tools that change its board. */

import { mountLesson } from "virtual:lesson";
import { type Child, field, fill, h } from "../dom";
import type { Edit, Lesson } from "../engine/types";
import { figureRoot } from "../theme";
import { say } from "../words";
import { BoardPointer } from "./board";

/** The tool that changes nothing. */
const LOOKING = -1;

export class Stage {
  readonly element: HTMLElement;
  private readonly toolbar = h("div", { className: "toolbar", role: "radiogroup", "aria-label": say("clickTo") });
  private readonly message = h("div", { className: "message", role: "status" });
  private readonly host = h("div", { className: "lesson-host" });
  private readonly root = figureRoot(this.host);
  private readonly value = h("input", { size: 4, spellcheck: false, autocapitalize: "off" });
  private readonly pointer: BoardPointer;
  private tools: Lesson["tools"] = [];
  private tool = 0;
  private unmount?: () => void;

  constructor(
    private readonly edit: (edit: Edit) => void,
    signal: AbortSignal,
  ) {
    const spoken = h("p", { className: "unseen", role: "status" });
    this.pointer = new BoardPointer(this.root, (text) => (spoken.textContent = text), signal);
    this.element = h(
      "section",
      { className: "stage", "aria-label": say("lesson") },
      this.toolbar,
      this.message,
      this.host,
      spoken,
    );
    signal.addEventListener("abort", () => this.unmount?.());
  }

  /** The markup is the engine's own, in which a user's text is escaped. */
  show(lesson: Lesson): void {
    const hadFocus = this.pointer.hasFocus;
    this.say(null);
    this.unmount?.();
    const element = h("div", { className: "lesson", innerHTML: lesson.markup });
    this.root.replaceChildren(element);
    // The page shows the output too, which would give a quiz away.
    const follow = () => this.element.classList.toggle("quizzing", element.classList.contains("quizzing"));
    new MutationObserver(follow).observe(element, { attributeFilter: ["class"] });
    follow();
    const tools = lesson.board ? lesson.tools : [];
    const labels = (tools: Lesson["tools"]) => tools.map(({ label }) => label).join();
    this.value.value ||= tools.find(({ writes }) => writes)?.writes ?? "";
    if (labels(tools) !== labels(this.tools) || !this.toolbar.firstChild) this.offer(tools);
    this.unmount = lesson.data ? mountLesson(element, lesson.data) : undefined;
    this.pointer.attach(tools.length > 0 ? lesson.board : null, hadFocus);
    this.choose(this.tool);
  }

  /** Puts words over the lesson, which is then no longer that of the input, and is faded. */
  say(words: Child): void {
    fill(this.message, words);
    this.host.inert = Boolean(words);
  }

  private offer(tools: Lesson["tools"]): void {
    [this.tools, this.tool] = [tools, tools.length > 0 ? 0 : LOOKING];
    const option = (label: string, tool: number) => {
      const input = h("input", {
        type: "radio",
        name: "tool",
        checked: tool === this.tool,
        onchange: () => this.choose(tool),
      });
      return h("label", { className: "tool" }, input, h("span", {}, label));
    };
    fill(
      this.toolbar,
      h("span", { className: "soft" }, say(tools.length > 0 ? "clickTo" : "editTheInput")),
      tools.map(({ label, writes }, tool) => [
        option(label, tool),
        writes && field(say("toWrite"), this.value, "inline"),
      ]),
      tools.length > 0 && option(say("look"), LOOKING),
    );
  }

  private choose(tool: number): void {
    this.tool = tool;
    this.pointer.use = tool === LOOKING ? undefined : (tile) => this.edit({ tool, tile, value: this.value.value });
    this.root.firstElementChild?.classList.toggle("editing", tool !== LOOKING);
  }
}
