/* What one call from Python holds: its context, its borrowed inputs and its new outputs.
 *
 * Every function here gives null or false with an exception set, and leaves the rest to call_end.
 */
#ifndef SABER_BINDING_CALL_H
#define SABER_BINDING_CALL_H

#include <Python.h>
#include <stdbool.h>

#include "saber/saber.h"

enum { CALL_MOST = 2 };

typedef struct {
    saber_ctx ctx;
    Py_buffer inputs[CALL_MOST];
    PyObject *outputs[CALL_MOST];
    int input_count, output_count;
} call;

/* Checks the number of arguments, and finds the set and profile that the first two name. */
bool call_begin(call *c, PyObject *const *args, Py_ssize_t given, Py_ssize_t wanted);

/* Each call has a workspace of its own, which is what lets threads share a key. */
bool call_workspace(call *c, size_t size);

/* Borrows the bytes of any buffer of exactly `size`; `what` names it in the error. */
const uint8_t *call_input(call *c, PyObject *object, size_t size, const char *what);

uint8_t *call_output(call *c, size_t size);

/* Frees all, and gives the outputs as None, bytes or a pair; or null if anything failed. */
PyObject *call_end(call *c, saber_status status);

/* Lets other threads run meanwhile. */
#define WITHOUT_GIL(statement)                      \
    do {                                            \
        PyThreadState *state = PyEval_SaveThread(); \
        statement;                                  \
        PyEval_RestoreThread(state);                \
    } while (0)

#endif
