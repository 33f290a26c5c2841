/** For a language that a browser cannot run: we give inputs, and the reader brings back the outputs. */

import { button, dataArea, field, fill, h, listing, paragraphs } from "../dom";
import { Engine, faultOf, Stopped } from "../engine/client";
import type { About } from "../engine/types";
import { copyButton } from "../files";
import { faultBox } from "../notices";
import { problemOf } from "../problems";
import { address } from "../route";
import { load, save } from "../store";
import { say } from "../words";

const engine = new Engine();

export function byHand(key: string, about: About, signal: AbortSignal): HTMLElement {
  const problem = problemOf(key);
  const sample = (input: string, index: number) => {
    const result = h("div", { role: "status" });
    const area = dataArea({ rows: 2, value: load("outputs", key)?.[input] ?? "" });
    area.oninput = () => {
      save("outputs", key, { ...load("outputs", key), [input]: area.value });
      fill(result);
    };
    const verify = async () => {
      const output = area.value;
      fill(
        result,
        h(
          "p",
          { className: "row" },
          h("progress"),
          say("working"),
          button(say("stop"), () => engine.stop()),
        ),
      );
      try {
        const { flaw, expected } = await engine.ask("verify", { problem, input, output });
        if (output !== area.value) return;
        if (flaw === null) return fill(result, h("p", { className: "box good" }, say("rightAnswer")));
        const lesson = h("a", { href: address({ view: "learn", problem: key, input }) }, say("seeLesson"));
        const right = [h("h3", {}, say("rightOutput")), listing(say("rightOutput"), expected)];
        fill(result, h("div", { className: "box bad" }, paragraphs([flaw]), right, lesson));
      } catch (error) {
        fill(result, !(error instanceof Stopped) && faultBox(faultOf(error)));
      }
    };
    const title = say("inputNumber", index + 1);
    const actions = h(
      "div",
      { className: "row" },
      copyButton(() => input, say("copyInput")),
      button(say("checkOutput"), verify, "primary"),
    );
    return h(
      "li",
      { "aria-label": title },
      h("h3", {}, title),
      listing(title, input),
      field(say("yourOutput"), area),
      actions,
      result,
    );
  };
  const list = h("ol", { className: "samples" }, h("li", { className: "row" }, h("progress"), say("working")));
  signal.addEventListener("abort", () => engine.stop());
  engine.ask("samples", { problem }).then(
    (samples) => fill(list, (samples.length > 0 ? samples : about.examples).map(sample)),
    (error) => fill(list, h("li", {}, faultBox(faultOf(error)))),
  );
  return h("section", { className: "by-hand" }, h("p", {}, say("byHand")), list);
}
