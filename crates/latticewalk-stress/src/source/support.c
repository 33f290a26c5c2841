/* Is linked into a checked program. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* LATTICEWALK_FILL is "BYTE COUNT": the first COUNT sites start with that byte, and others with 0. */
static int byte_of(int site) {
    static int byte, count = -1;
    if (count < 0) {
        char *text = getenv("LATTICEWALK_FILL");
        byte = text ? strtol(text, &text, 10) : 0;
        count = text ? strtol(text, 0, 10) : 0;
    }
    return site < count ? byte : 0;
}

void *latticewalk_fill(int site, const volatile void *memory, size_t size) {
    return memory ? memset((void *)memory, byte_of(site), size) : 0;
}

long long latticewalk_value(int site) {
    long long value;
    latticewalk_fill(site, &value, sizeof value);
    return value;
}

void *latticewalk_malloc(int site, size_t size) { return latticewalk_fill(site, malloc(size), size); }

#ifdef WITHOUT_LIBRARIES
/* MinGW and WebAssembly have UBSan's checks but no library for them to call. These print what it would. */
struct place { const char *file; uint32_t line, column; };
struct type { uint16_t kind, info; char name[1]; };
struct check { struct place place; struct type *type, *index_type; };

static int is_new(struct place *place) {
    if (!place->line) return 0;
    fprintf(stderr, "\n%s:%u:1: runtime error: ", place->file, (unsigned)place->line);
    place->line = 0;
    return 1;
}

void __ubsan_handle_out_of_bounds(struct check *check, uintptr_t value) {
    unsigned bits = 1u << (check->index_type->info >> 1);
    long index = bits == 32 ? (int32_t)value : (long)value;
    if (!is_new(&check->place)) return;
    /* A value that is wider than a pointer is passed by its address. */
    if (bits > 8 * sizeof value) index = *(long *)value;
    fprintf(stderr, "index %ld out of bounds for type %s\n", index, check->type->name);
    fflush(stderr);
}

/* WebAssembly links a call only to a function with all of its operands. */
#define OVERFLOW(operation, ...)                                                     \
    void __ubsan_handle_##operation##_overflow(struct check *check, __VA_ARGS__) {   \
        if (!is_new(&check->place)) return;                                          \
        fprintf(stderr, "signed integer overflow: in type %s\n", check->type->name); \
        fflush(stderr);                                                              \
    }
OVERFLOW(add, uintptr_t left, uintptr_t right)
OVERFLOW(sub, uintptr_t left, uintptr_t right)
OVERFLOW(mul, uintptr_t left, uintptr_t right)
OVERFLOW(negate, uintptr_t value)

void __ubsan_handle_divrem_overflow(struct check *check, uintptr_t dividend, uintptr_t divisor) {
    if (!divisor && is_new(&check->place)) fputs("division by zero\n", stderr);
    fflush(stderr);
}

void __ubsan_handle_missing_return(struct place *place) {
    if (is_new(place)) fputs("execution reached the end of a function\n", stderr);
    fflush(stderr);
    _Exit(1);
}

/* A crash prints its stack as ASan would, but with addresses for `addr2line` in place of lines. */
#ifndef __wasm__
#include <signal.h>
#include <unwind.h>

static _Unwind_Reason_Code print_frame(struct _Unwind_Context *context, void *count) {
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    fprintf(stderr, "#frame %p\n", (void *)(address - !is_exact));
    return ++*(int *)count < 64 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void report(const char *fault) {
    int count = 0;
    fprintf(stderr, "\n==ERROR: Signal: %s\n", fault);
    _Unwind_Backtrace(print_frame, &count);
    fflush(stderr);
    _Exit(1);
}

static void on_signal(int number) {
    report(number == SIGABRT ? "ABRT" : number == SIGFPE ? "FPE" : "SEGV");
}

#ifndef _WIN32
#include <sys/resource.h>

static uintptr_t stack_end;

static void on_bad_address(int number, siginfo_t *info, void *context) {
    if ((uintptr_t)info->si_addr - (stack_end - (1 << 20)) < 2 << 20) report("stack-overflow");
    on_signal(number);
}
#endif

__attribute__((constructor)) static void catch_signals(void) {
#ifdef _WIN32
    signal(SIGSEGV, on_signal);
#else
    static char spare[1 << 17];
    static stack_t stack;
    static struct sigaction action;
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    stack_end = (uintptr_t)&limit - limit.rlim_cur;
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, 0);
    action.sa_sigaction = on_bad_address;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, 0);
#endif
    signal(SIGABRT, on_signal);
    signal(SIGFPE, on_signal);
}
#endif
#endif
