/** Files that come from the reader, and that go to them. */

import { button, h } from "./dom";
import { faultOf, quick } from "./engine/client";
import { notify } from "./notices";
import { say } from "./words";

const LARGEST_FILE = 20 << 20;

export function download(name: string, contents: BlobPart, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function copyButton(text: () => string, label = say("copy")): HTMLButtonElement {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      notify(say("copied"));
    } catch {
      // A page without https has no clipboard.
      prompt(say("copyByHand"), text());
    }
  };
  return button(label, copy);
}

type Receiver = (text: string, name: string) => void;

/** The text comes as the command would read it, whether it is in UTF-8, UTF-16 or GBK. */
async function read(file: File | undefined, receive: Receiver): Promise<void> {
  if (!file) return;
  if (file.size > LARGEST_FILE) return notify(say("fileTooLarge", file.name, LARGEST_FILE >> 20), true);
  try {
    const { value } = await quick.exchange("decode", {}, new Uint8Array(await file.arrayBuffer()));
    receive(value, file.name);
  } catch (error) {
    notify(`${file.name}: ${faultOf(error).message}`, true);
  }
}

export function openButton(label: string, receive: Receiver): HTMLButtonElement {
  return button(label, () => {
    const input = h("input", { type: "file" });
    input.onchange = () => void read(input.files?.[0], receive);
    input.click();
  });
}

export function takeDrops(target: HTMLElement, receive: Receiver): void {
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void read(event.dataTransfer.files[0], receive);
  };
  target.addEventListener("drop", drop, { capture: true });
}

/** Otherwise a file that is dropped beside its target would replace the page. */
export function catchStrayDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
}
