/** The controls of a variant. Each is a flag of the command, and holds that flag's own text. */

import { field, h, select } from "../dom";
import type { Pair, Variant } from "../engine/types";
import { type Phrase, say } from "../words";

export const NEW_VARIANT: Variant = { question: "max", hasNumbers: true, noRevisit: false, largest: 20, clauses: {} };

/** The value of the option that lets the reader write a clause. */
const OTHER = "?";

const MOVES: [string, Phrase][] = [
  ["", "downRight"],
  ["D,R,DR", "withDiagonal"],
  ["L,R,D", "leftRightDown"],
  ["U,D,L,R", "fourWays"],
  ["king", "kingMoves"],
  ["knight", "knightMoves"],
];
const STARTS: [string, Phrase][] = [
  ["", "firstCell"],
  ["top", "topRow"],
  ["left", "leftColumn"],
  ["any", "anyCell"],
];
const GOALS: [string, Phrase][] = [
  ["", "lastCell"],
  ["bottom", "bottomRow"],
  ["right", "rightColumn"],
  ["any", "anyCell"],
];
const CLOSED: [string, Phrase][] = [
  ["", "none"],
  ["knight@3,3", "knightAt"],
  ["col>row", "aboveDiagonal"],
];
const RULES: [string, Phrase][] = [
  ["", "none"],
  ["turns<=2", "fewTurns"],
  ["steps<=10", "fewSteps"],
  ["sum%2==0", "evenSum"],
  ["count(value>6)<=2", "fewLarge"],
];

export class Controls {
  readonly element: HTMLElement;
  private readonly sides: [HTMLInputElement, HTMLInputElement];
  private shown?: Pair;
  /** By the key of the problem file. */
  private readonly inputs = new Map<string, HTMLElement[]>();

  /** `variant` is changed in place, and `changed` hears of it, with the board's size if that is what changed. */
  constructor(
    private readonly variant: Variant,
    private readonly changed: (size?: Pair) => void,
  ) {
    const set = (change: Partial<Variant>) => (Object.assign(variant, change), changed());
    const number = (max: number, oninput: (input: HTMLInputElement) => void) => {
      const input: HTMLInputElement = h("input", { type: "number", min: "1", max: String(max), required: true });
      // A number that is still being typed would crop the board.
      input.onchange = () => input.reportValidity() && oninput(input);
      return input;
    };
    const resize = () =>
      this.sides.every((side) => side.validity.valid) && changed(this.sides.map((side) => side.valueAsNumber) as Pair);
    this.sides = [number(50, resize), number(50, resize)];
    const largest = Object.assign(
      number(2000, (input) => set({ largest: input.valueAsNumber })),
      { value: String(variant.largest) },
    );
    const questions = (["count", "min", "max", "find"] as const).map((name): [string, string] => [name, say(name)]);
    const cells = select(
      [
        ["numbers", say("numberCells")],
        ["walls", say("wallCells")],
      ],
      variant.hasNumbers ? "numbers" : "walls",
      (kind) => {
        variant.hasNumbers = kind === "numbers";
        changed(this.shown ?? [5, 5]);
      },
    );
    const revisit: HTMLInputElement = h("input", {
      type: "checkbox",
      checked: variant.noRevisit,
      onchange: () => set({ noRevisit: revisit.checked }),
    });
    this.element = h(
      "div",
      { className: "controls" },
      field(
        say("question"),
        select(questions, variant.question, (question) => set({ question })),
      ),
      field(say("cells"), cells),
      field(say("rows"), this.sides[0]),
      field(say("columns"), this.sides[1]),
      this.clause("moves", MOVES),
      this.clause("walkers", [
        ["", "oneWalker"],
        ["2", "twoWalkers"],
        ["3", "threeWalkers"],
      ]),
      this.clause("from", STARTS),
      this.clause("to", GOALS),
      this.clause("block", CLOSED),
      this.clause("require", RULES),
      this.clause("mod", [
        ["", "none"],
        ["1e9+7", "usualModulus"],
      ]),
      field(say("largest"), largest),
      h("label", { className: "switch" }, revisit, say("noRevisit")),
    );
  }

  showSize(size: Pair): void {
    // A side that has not changed may be being typed.
    this.sides.forEach((side, index) => size[index] !== this.shown?.[index] && (side.value = String(size[index])));
    this.shown = size;
  }

  /** Marks the control of this key, and no other. */
  blame(key: string | undefined): void {
    for (const [own, inputs] of this.inputs) inputs.forEach((input) => (input.ariaInvalid = String(own === key)));
  }

  /** A list of usual clauses. Any but the first shows its text, which can then be changed. */
  private clause(
    key: "moves" | "walkers" | "from" | "to" | "block" | "require" | "mod",
    usual: [string, Phrase][],
  ): HTMLElement {
    const { clauses } = this.variant;
    const text = h("input", {
      value: clauses[key] ?? "",
      spellcheck: false,
      autocapitalize: "off",
      className: "clause",
      "aria-label": `--${key}`,
    });
    const chosen = () => (usual.some(([value]) => value === text.value) ? text.value : OTHER);
    const options = [...usual, [OTHER, "otherClause"] as const].map(([value, phrase]): [string, string] => [
      value,
      say(phrase),
    ]);
    const list = select(options, chosen(), (value) => {
      text.hidden = value === "";
      if (value === OTHER) return;
      clauses[key] = text.value = value;
      this.changed();
    });
    text.hidden = text.value === "";
    text.oninput = () => {
      [clauses[key], list.value] = [text.value, chosen()];
      this.changed();
    };
    this.inputs.set(key, [list, text]);
    const element = field(say(key), list);
    element.append(text);
    return element;
  }
}
