/* Linked into a copy of the extension, this notes when each call enters and leaves the library. */
#include "../python/binding/call.h"

#include <time.h>

enum { STAMPS = 4096 };

/* In nanoseconds; the first STAMPS since the count was last cleared. */
__attribute__((visibility("default"))) int64_t stamps[STAMPS], stamp_count;

static saber_status (*timed)(const call *c);

static void stamp(void) {
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    if (stamp_count < STAMPS) {
        stamps[stamp_count++] = (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
    }
}

static saber_status run_timed(const call *c) {
    stamp();
    const saber_status status = timed(c);
    stamp();
    return status;
}

/* The linker's --wrap puts this between module.c and call.c. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(call_operation) __real_call_operation;

PyObject *__wrap_call_operation(const operation *op, PyObject *const *args, Py_ssize_t given) {
    operation wrapped = *op;

    timed = op->run;
    wrapped.run = run_timed;
    return __real_call_operation(&wrapped, args, given);
}
/* NOLINTEND(bugprone-reserved-identifier) */
