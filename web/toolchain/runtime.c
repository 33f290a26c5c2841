/* Is linked into every program. It lets the worker that runs one end it, and learn why it ended. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FROM_WORKER(name) __attribute__((import_module("worker"), import_name(#name))) void worker_##name(void)
FROM_WORKER(tick);
FROM_WORKER(abort);
FROM_WORKER(exhausted);

/* Clang calls this on every branch. Nothing else can interrupt a loop within one thread. */
void __sanitizer_cov_trace_pc(void) {
    static unsigned branches;
    if (__builtin_expect(++branches % (1 << 18) == 0, 0)) worker_tick();
}

void abort(void) {
    worker_abort();
    __builtin_trap();
}

/* A judge lends any amount of memory that is not touched, so a refusal here is not the program's fault. */
#define GRANTED(name, parameters, arguments)      \
    void *__real_##name parameters;               \
    void *__wrap_##name parameters {              \
        void *memory = __real_##name arguments;   \
        if (!memory && size) worker_exhausted();  \
        return memory;                            \
    }
GRANTED(malloc, (size_t size), (size))
GRANTED(calloc, (size_t count, size_t size), (count, size))
GRANTED(realloc, (void *old, size_t size), (old, size))

/* `scanf("%d", n)` crashes on a judge. This library would pass over it. */
int __real_vfscanf(FILE *file, const char *format, va_list targets);
int __wrap_vfscanf(FILE *file, const char *format, va_list targets) {
    va_list copy;
    va_copy(copy, targets);
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += 2)
        if (at[1] != '%' && at[1] != '*' && !va_arg(copy, void *)) *(volatile char *)-1 = 0;
    va_end(copy);
    return __real_vfscanf(file, format, targets);
}

void *__cxa_allocate_exception(size_t size) { return malloc(size); }

/* It prints what GCC's library would. A type of `std` is called `St`, a length and its name. */
void __cxa_throw(void *exception, const char **type, void (*destroy)(void *)) {
    const char *name = type[1];
    int is_standard = !strncmp(name, "St", 2);
    if (is_standard) name += 2 + strspn(name + 2, "0123456789");
    fprintf(stderr, "terminate called after throwing an instance of '%s%s'\n", is_standard ? "std::" : "", name);
    abort();
}

/* On a judge nothing checks an index, and a program may be lucky. */
void latticewalk_assertion(const char *message) {
#ifdef WITHOUT_LIBRARIES
    fprintf(stderr, "Assertion %s", message);
    abort();
#endif
}

/* As on a judge, `system("pause")` finds no such command. */
__attribute__((weak)) int system(const char *command) { return 127 << 8; }

__attribute__((weak)) char *gets(char *line) {
    int length = 0, letter;
    while ((letter = getchar()) != EOF && letter != '\n') line[length++] = letter;
    if (letter == EOF && !length) return 0;
    line[length] = 0;
    return line;
}
