// The modules that the plugins in `tools` make.

declare module "virtual:toolchains" {
  /** `size` is that of the packed file, in bytes. */
  const toolchains: Record<"clang" | "library" | "python", { name: string; path: string; size: number }[]>;
  export default toolchains;
}

declare module "virtual:lesson" {
  /** Gives the function that stops the lesson. */
  export function mountLesson(root: HTMLElement, data: unknown): () => void;
}
