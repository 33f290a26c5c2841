/** What can be taken from a problem: its model program, handout, picture, pack and link. */

import { button, type Child, dataArea, field, fill, h, paragraphs, select } from "./dom";
import { Engine, faultOf, Stopped } from "./engine/client";
import type { Problem } from "./engine/types";
import { copyButton, download } from "./files";
import { faultBox, openDialog } from "./notices";
import { link } from "./route";
import { say } from "./words";

type Options = [value: string, label: string][];

const DIALECTS: Options = [
  ["cpp", "C++"],
  ["python", "Python"],
];
/** Pixels of a PNG for each unit of its picture, and the most on a side that a canvas surely has. */
const [DENSITY, LONGEST_SIDE] = [2, 8000];

const engine = new Engine();

/** A dialog that shows what `make` gives for the option that is chosen. Closing it stops the work. */
function offer(
  title: string,
  className: string,
  label: string,
  options: Options,
  make: (value: string) => Promise<Child>,
): void {
  const result = h("div", { className: "result" });
  let turn = 0;
  const show = async (value: string) => {
    const own = ++turn;
    engine.stop();
    fill(result, h("p", { className: "row", role: "status" }, h("progress"), say("working")));
    const made = await make(value).catch((error) => !(error instanceof Stopped) && faultBox(faultOf(error)));
    if (own === turn) fill(result, made);
  };
  const first = options[0]?.[0] ?? "";
  const choice = field(
    label,
    select(options, first, (value) => void show(value)),
    "inline",
  );
  openDialog(title, className, choice, result).element.addEventListener("close", () => engine.stop());
  void show(first);
}

export function showSolution(problem: Problem): void {
  offer(say("modelProgram"), "large", say("programLanguage"), DIALECTS, async (dialect) => {
    const python = dialect === "python";
    const [text, { Editor }] = await Promise.all([engine.ask("solution", { problem, python }), import("./editor")]);
    const editor = new Editor({ text, label: say("modelProgram"), syntax: python ? "python" : "cpp" });
    const save = button(say("download"), () => download(`${problem.name}.${python ? "py" : "cpp"}`, text));
    return [
      h(
        "div",
        { className: "row" },
        copyButton(() => text),
        save,
      ),
      editor.element,
    ];
  });
}

export function showHandout(problem: Problem): void {
  offer(say("handout"), "large", say("programLanguage"), DIALECTS, async (dialect) => {
    const page = await engine.ask("handout", { problem, python: dialect === "python" });
    const frame = h("iframe", { title: say("handout") });
    frame.sandbox.add("allow-same-origin", "allow-modals");
    frame.srcdoc = page;
    const print = button(say("print"), () => frame.contentWindow?.print(), "primary");
    const save = button(say("download"), () => download(`${problem.name}-handout.html`, page, "text/html"));
    return [h("div", { className: "row" }, print, save), frame];
  });
}

export function showPicture(problem: Problem, input: string, shown: number): void {
  const forms: Options = [
    ["png", "PNG"],
    ["svg", "SVG"],
    ["html", say("steppingPage")],
  ];
  offer(say("picture"), "large", say("format"), forms, async (form) => {
    const text = await engine.ask("picture", { problem, input, case: shown, form: form === "html" ? "html" : "svg" });
    const save = (contents: BlobPart, type: string) =>
      h(
        "div",
        { className: "row" },
        button(say("download"), () => download(`${problem.name}.${form}`, contents, type), "primary"),
      );
    if (form === "html") return [save(text, "text/html"), h("p", { className: "soft" }, say("pageStandsAlone"))];
    const image = h("img", { alt: say("picture"), src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    await image.decode();
    return [form === "svg" ? save(text, "image/svg+xml") : save(await pixels(image), "image/png"), image];
  });
}

function pixels(image: HTMLImageElement): Promise<Blob> {
  const scale = Math.min(DENSITY, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = h("canvas", { width: image.naturalWidth * scale, height: image.naturalHeight * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("PNG")))));
}

export function showPack(problem: Problem): void {
  const judges: Options = [
    ["luogu", say("luogu")],
    ["hydro", "Hydro"],
    ["kattis", "Kattis"],
    ["oj", "online-judge-tools"],
  ];
  offer(say("pack"), "", say("judge"), judges, async (judge) => {
    const { value, bytes } = await engine.exchange("pack", { problem, judge });
    const save = button(say("download"), () => download(`${problem.name}.zip`, bytes, "application/zip"), "primary");
    return [
      h("p", {}, say("packReady", value.tests)),
      paragraphs(value.notes, "soft"),
      h("div", { className: "row" }, save),
    ];
  });
}

export function showLink(key: string, input: string): void {
  const value = link(key, input);
  const area = dataArea({ value, readOnly: true, wrap: "soft", rows: 4, onfocus: () => area.select() });
  const actions = h(
    "div",
    { className: "row" },
    copyButton(() => value),
  );
  openDialog(say("share"), "", h("p", {}, say("linkHolds")), field(say("link"), area), actions);
}
