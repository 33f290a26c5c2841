/** Making elements. Strings only ever become text. */

export type Child = Node | string | null | undefined | false | Child[];

/** Properties of the element, and `aria-` or `data-` attributes. */
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]> & {
  [attribute: `${"aria" | "data"}-${string}`]: string;
};

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  fill(element, children);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value as string);
    else Reflect.set(element, name, value);
  }
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  const flat = (child: Child): (Node | string)[] => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);
  element.replaceChildren(...flat(children));
}

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return h("button", { type: "button", onclick, className }, label);
}

export function field(label: string, control: HTMLElement, className = ""): HTMLElement {
  control.id ||= `field-${++fields}`;
  return h("div", { className: `field ${className}` }, h("label", { htmlFor: control.id }, label), control);
}
let fields = 0;

export function select(options: [string, string][], value: string, change: (value: string) => void): HTMLSelectElement {
  const element = h(
    "select",
    { value },
    options.map(([value, label]) => h("option", { value }, label)),
  );
  element.onchange = () => change(element.value);
  return element;
}

/** For an input or an output, which no keyboard should correct. */
export function dataArea(properties: Properties<"textarea">): HTMLTextAreaElement {
  return h("textarea", { spellcheck: false, autocapitalize: "off", wrap: "off", rows: 3, ...properties });
}

/** A sentence of the engine's, with what stands between backticks as code. */
export function prose(text: string): Child[] {
  return String(text)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function paragraphs(texts: string[] | undefined, className = ""): Child[] {
  return (texts ?? []).map((text) => h("p", { className }, prose(text)));
}

const LONGEST_SHOWN = 20_000;

/** Text that scrolls, and so can take the focus. */
export function listing(label: string, text: string): HTMLElement {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}\n…` : text;
  return h("pre", { tabIndex: 0, role: "group", "aria-label": label }, shown);
}
