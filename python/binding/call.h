/* Runs a library call on Python's objects, from a description of what it takes and gives. */
#ifndef SABER_BINDING_CALL_H
#define SABER_BINDING_CALL_H

#include <Python.h>
#include <stdbool.h>

#include "saber/bulk.h"
#include "saber/prepared.h"

/* An expanded key is a capsule in Python. The rest are bytes, end to end in a batch. */
typedef enum {
    NONE,
    KEYGEN_COINS,
    ENCAPS_COINS,
    PK,
    SK,
    CT,
    SS,
    PREPARED_PK,
    EXPANDED_PK,
    EXPANDED_SK
} field;

enum { MOST_FIELDS = 2 };

typedef struct {
    void *data;
    size_t size;
} span;

typedef struct {
    saber_ctx ctx;
    size_t count;
    span in[MOST_FIELDS], out[MOST_FIELDS];
} call;

typedef struct {
    saber_status (*run)(const call *c); /* without the GIL */
    bool batch;
    field in[MOST_FIELDS], out[MOST_FIELDS];
} operation;

/* The arguments are a set, the name of a profile, the inputs, and a batch's count. The result
 * is None, the output, or a pair of them. */
PyObject *call_operation(const operation *op, PyObject *const *args, Py_ssize_t given);

#endif
