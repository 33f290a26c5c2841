/** Learn: a problem's lesson, on any input. */

import { showHandout, showLink, showPicture, showSolution } from "./documents";
import { button, fill, h } from "./dom";
import { quick } from "./engine/client";
import { openButton } from "./files";
import { Workbench } from "./lesson/workbench";
import { problemButton, statement } from "./picker";
import { problemOf } from "./problems";
import { type Route, settle } from "./route";
import { load, save } from "./store";
import { say } from "./words";

export async function learn(route: Route, signal: AbortSignal): Promise<HTMLElement> {
  const [key, problem] = [route.problem, problemOf(route.problem)];
  const about = await quick.ask("about", { problem });
  const edited = (input: string) => {
    save("input", key, input);
    if (route.input !== undefined) settle((route = { ...route, input: undefined }));
  };
  const bench = new Workbench(problem, { edited }, signal);
  bench.begin(route.input ?? load("input", key) ?? about.examples[0]);
  fill(
    bench.sources,
    about.examples.map((input, index) => button(say("example", index + 1), () => bench.enter(input))),
    bench.randomButton(),
    bench.undoButton,
    openButton(say("openFile"), (input) => bench.enter(input)),
  );
  const actions = h(
    "div",
    { className: "actions" },
    button(say("modelProgram"), () => showSolution(problem)),
    button(say("handout"), () => showHandout(problem)),
    button(say("picture"), () => showPicture(problem, bench.input, bench.case)),
    button(say("share"), () => showLink(key, bench.input)),
  );
  const side = h("div", { className: "side" }, bench.panel, actions, statement(about, true));
  return h(
    "div",
    { className: "workshop" },
    h("div", { className: "lead" }, problemButton(route, about.title)),
    bench.stage.element,
    side,
  );
}
