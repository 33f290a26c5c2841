/** Pointing at the tiles of a lesson's board, with a mouse, a finger or the arrow keys. */

import type { Lesson, Pair } from "../engine/types";
import { say } from "../words";

const ARROWS: Record<string, Pair | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** It outlasts each lesson, since every edit replaces the board under the pointer. */
export class BoardPointer {
  /** Without it, clicks are the lesson's own. */
  use?: (tile: Pair) => void;
  private board?: { panel: SVGSVGElement; cursor: SVGRectElement; shape: NonNullable<Lesson["board"]> };
  private cursorAt: Pair = [0, 0];
  /** The tiles that the mouse has passed since its button went down. */
  private stroke?: Set<string>;

  constructor(
    private readonly root: ShadowRoot,
    private readonly announce: (text: string) => void,
    signal: AbortSignal,
  ) {
    const on = <Kind extends keyof HTMLElementEventMap>(
      kind: Kind,
      listener: (event: HTMLElementEventMap[Kind]) => void,
    ) => root.addEventListener(kind, listener as EventListener, { capture: true });
    let isMouse = false;
    on("pointerdown", (event) => {
      isMouse = event.pointerType === "mouse";
      this.stroke = isMouse && event.button === 0 && this.tileUnder(event) ? new Set() : undefined;
      this.drag(event);
    });
    on("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", () => (this.stroke = undefined), { signal });
    // A finger that drags is scrolling, so only its taps count.
    on("click", (event) => {
      const tile = this.tileUnder(event);
      if (tile) event.stopPropagation();
      if (tile && !isMouse) this.use?.(tile);
    });
    on("keydown", (event) => event.target === this.board?.panel && this.press(event));
    on("keyup", (event) => event.target === this.board?.panel && event.stopPropagation());
  }

  get hasFocus(): boolean {
    return this.board !== undefined && this.root.activeElement === this.board.panel;
  }

  /** Takes up the board that is now shown. */
  attach(shape: Lesson["board"], takesFocus: boolean): void {
    const panel = this.root.querySelector<SVGSVGElement>(".board");
    this.board = undefined;
    if (!panel || !shape) return;
    const cursor = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    cursor.classList.add("cursor");
    panel.append(cursor);
    panel.tabIndex = 0;
    panel.setAttribute("role", "application");
    panel.setAttribute("aria-label", say("boardKeys"));
    this.board = { panel, cursor, shape };
    this.moveCursor(this.cursorAt);
    if (takesFocus) panel.focus({ preventScroll: true });
  }

  private get isActive(): boolean {
    return this.use !== undefined && !this.root.querySelector(".quizzing");
  }

  private tileUnder({ clientX, clientY, target }: MouseEvent): Pair | undefined {
    if (!this.board || !this.isActive || !this.board.panel.contains(target as Node)) return undefined;
    const { corner, tile, size } = this.board.shape;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.board.panel.getScreenCTM()?.inverse());
    const [line, column] = [Math.floor((y - corner[1]) / tile[1]), Math.floor((x - corner[0]) / tile[0])];
    return line >= 0 && line < size[0] && column >= 0 && column < size[1] ? [line, column] : undefined;
  }

  private drag(event: MouseEvent): void {
    const tile = this.stroke && this.tileUnder(event);
    if (!tile || this.stroke?.has(String(tile))) return;
    this.stroke?.add(String(tile));
    this.moveCursor(tile);
    this.use?.(tile);
  }

  private press(event: KeyboardEvent): void {
    const [arrow, uses] = [ARROWS[event.key], event.key === "Enter" || event.key === " "];
    if (!this.isActive || !(arrow || uses) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!arrow) return this.use?.(this.cursorAt);
    this.moveCursor([this.cursorAt[0] + arrow[0], this.cursorAt[1] + arrow[1]]);
    this.announce(say("cursorAt", this.cursorAt[0] + 1, this.cursorAt[1] + 1));
  }

  private moveCursor([line, column]: Pair): void {
    if (!this.board) return;
    const { corner, tile, size } = this.board.shape;
    const within = (index: number, length: number) => Math.max(0, Math.min(index, length - 1));
    this.cursorAt = [within(line, size[0]), within(column, size[1])];
    const [x, y] = [corner[0] + this.cursorAt[1] * tile[0], corner[1] + this.cursorAt[0] * tile[1]];
    for (const [name, value] of Object.entries({ x, y, width: tile[0], height: tile[1] })) {
      this.board.cursor.setAttribute(name, String(value));
    }
  }
}
