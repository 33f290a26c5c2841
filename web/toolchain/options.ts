/** Clang's options. The precompiled library is made with the same ones as the programs that use it. */

const COMMON = [
  "-Iinclude",
  "-include",
  "include/gcc.h",
  "-DONLINE_JUDGE",
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D_WASI_EMULATED_SIGNAL",
  "-fno-caret-diagnostics",
  "-fno-strict-aliasing",
  "-fno-finite-loops",
  // `int best = 1e18` is the largest `int` under GCC.
  "-fno-strict-float-cast-overflow",
];

/** GCC only warns of these. */
const tolerate = (faults: string): string[] => faults.split(" ").map((fault) => `-Wno-error=${fault}`);

export const C = [
  ...COMMON,
  "-std=gnu17",
  ...tolerate("implicit-int implicit-function-declaration int-conversion return-mismatch"),
  ...tolerate("incompatible-pointer-types incompatible-function-pointer-types"),
];

export const CPP = [
  ...COMMON,
  "-std=gnu++23",
  // `try` compiles, and a `throw` ends the run.
  "-fexceptions",
  "-fignore-exceptions",
  "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
  ...["RANDOM_SHUFFLE", "BINDERS", "AUTO_PTR", "UNARY_BINARY_FUNCTION"].map(
    (feature) => `-D_LIBCPP_ENABLE_CXX17_REMOVED_${feature}`,
  ),
  "-D_LIBCPP_ENABLE_CXX20_REMOVED_NEGATORS",
  ...tolerate("c++11-narrowing register reserved-user-defined-literal non-pod-varargs"),
  ...tolerate("increment-bool dynamic-exception-spec"),
];

/** What an argument of `printf` leaves in the register that an integer is read from. See `printing.rs`. `int` may be a macro. */
const REGISTER =
  "_Generic((x) + 0, signed: (long long)(unsigned)(x), __typeof(0.f): -1LL, __typeof(0.): -1LL, default: (long long)(x))";

/** Where a language leaves the result open, it is what a judge's machine most often gives. */
export const OPTIMISED = [
  `-DLATTICEWALK_WIDE(x)=${REGISTER}`,
  `-DLATTICEWALK_NARROW(x)=(signed)${REGISTER}`,
  "-O2",
  "-fwrapv",
  "-ftrivial-auto-var-init=zero",
  "-ftrivial-auto-var-init-max-size=4096",
];

/** Its arguments of `printf` stay as they are, so that the compiler can warn of them. */
export const CHECKED = [
  "-DLATTICEWALK_WIDE(x)=x",
  "-DLATTICEWALK_NARROW(x)=x",
  "-O0",
  "-gdwarf-4",
  "-gline-tables-only",
  "-include",
  "include/prelude.h",
];

/** See `__sanitizer_cov_trace_pc` in `runtime.c`. */
export const INTERRUPTIBLE = ["-Xclang", "-fsanitize-coverage-type=3", "-Xclang", "-fsanitize-coverage-trace-pc"];

/** The text of `library.h`, which is precompiled. */
export const LIBRARY = "#include <bits/stdc++.h>\n";

/** The checked build differs from the header in how it optimises, which the header does not depend on. */
export const WITH_LIBRARY = ["-include-pch", "library.pch", "-Xclang", "-fno-validate-pch"];

const MOST_DATA = 1 << 30;

export function linking(stack: number): string[] {
  return [
    "-lc-printscan-long-double",
    "-lwasi-emulated-process-clocks",
    "-lwasi-emulated-signal",
    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=vfscanf",
    // A call that disagrees with its function would otherwise become a crash.
    "-Wl,--fatal-warnings",
    `-Wl,--stack-first,-z,stack-size=${stack},--max-memory=${stack + MOST_DATA}`,
  ];
}
