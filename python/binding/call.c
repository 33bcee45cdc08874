/* Each step gives false or null with an exception set; call_operation frees what they hold. */
#include "call.h"

#include <string.h>

static const char *const field_names[] = {
    [KEYGEN_COINS] = "the coins",
    [ENCAPS_COINS] = "the coins",
    [PK] = "the public key",
    [SK] = "the secret key",
    [CT] = "the ciphertext",
    [PREPARED_PK] = "the prepared key",
    [EXPANDED_PK] = "saber_kem.expanded_pk",
    [EXPANDED_SK] = "saber_kem.expanded_sk",
};

static bool is_expanded(field f) {
    return f == EXPANDED_PK || f == EXPANDED_SK;
}

static size_t field_size(const call *c, field f) {
    switch (f) {
    case KEYGEN_COINS:
        return c->count * SABER_KEYGEN_COINS_BYTES;
    case ENCAPS_COINS:
        return c->count * SABER_ENCAPS_COINS_BYTES;
    case PK:
        return c->count * saber_pk_bytes(c->ctx.set);
    case SK:
        return c->count * saber_sk_bytes(c->ctx.set);
    case CT:
        return c->count * saber_ct_bytes(c->ctx.set);
    case SS:
        return c->count * SABER_SS_BYTES;
    case PREPARED_PK:
        return saber_prepared_pk_bytes(c->ctx.set);
    case EXPANDED_PK:
        return saber_expanded_pk_bytes(c->ctx.set, c->ctx.profile);
    case EXPANDED_SK:
        return saber_expanded_sk_bytes(c->ctx.set, c->ctx.profile);
    default:
        return 0;
    }
}

/* Null, with no exception, for all but a str that C can hold. */
static const char *text_of(PyObject *object) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);

    if (!text) {
        PyErr_Clear();
    }
    return text && strlen(text) == (size_t)length ? text : NULL;
}

/* An exact name takes the short way. Aliases and errors are left to saber_kem.sets.find. */
static bool find_set(call *c, PyObject *object) {
    c->ctx.set = saber_set_by_name(text_of(object));
    if (c->ctx.set) {
        return true;
    }
    PyObject *sets = PyImport_ImportModule("saber_kem.sets");
    PyObject *params = sets ? PyObject_CallMethod(sets, "find", "(O)", object) : NULL;
    PyObject *name = params ? PyObject_GetAttrString(params, "name") : NULL;

    c->ctx.set = name ? saber_set_by_name(text_of(name)) : NULL;
    if (name && !c->ctx.set) {
        PyErr_Format(PyExc_ValueError, "unknown set %R", name);
    }
    Py_XDECREF(name);
    Py_XDECREF(params);
    Py_XDECREF(sets);
    return c->ctx.set != NULL;
}

static bool find_profile(call *c, PyObject *object) {
    c->ctx.profile = saber_profile_by_name(text_of(object));
    if (!c->ctx.profile) {
        PyErr_Format(PyExc_ValueError, "unknown profile %R; see saber_kem.raw.PROFILES", object);
    }
    return c->ctx.profile != NULL;
}

static bool read_count(call *c, PyObject *object) {
    c->count = PyLong_AsSize_t(object);
    if (!PyErr_Occurred() && c->count > PY_SSIZE_T_MAX / SABER_SK_BYTES(any)) {
        PyErr_NoMemory();
    }
    return !PyErr_Occurred();
}

static bool borrow(const call *c, field f, PyObject *object, Py_buffer *view, span *in) {
    if (is_expanded(f)) {
        const span *key = PyCapsule_GetPointer(object, field_names[f]);
        if (key) {
            *in = *key;
        }
        return key != NULL;
    }
    if (!PyObject_CheckBuffer(object)) {
        PyErr_Format(PyExc_TypeError, "%s must be bytes, not %S", field_names[f], Py_TYPE(object));
        return false;
    }
    if (PyObject_GetBuffer(object, view, PyBUF_SIMPLE) < 0) {
        return false;
    }
    *in = (span){view->buf, field_size(c, f)};
    if ((size_t)view->len != in->size) {
        PyErr_Format(PyExc_ValueError, "wrong length of %s: %zd bytes, but %s needs %zu",
                     field_names[f], view->len, saber_set_name(c->ctx.set), in->size);
        return false;
    }
    return true;
}

static void wipe_and_free(PyObject *capsule) {
    span *key = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));

    saber_wipe(key->data, key->size);
    PyMem_Free(key);
}

/* The capsule points to a span, which the key's own bytes follow. */
static PyObject *create_expanded(field f, span *out) {
    span *key = PyMem_Malloc(sizeof *key + out->size);

    if (!key) {
        return PyErr_NoMemory();
    }
    out->data = key + 1;
    *key = *out;
    PyObject *capsule = PyCapsule_New(key, field_names[f], wipe_and_free);
    if (!capsule) {
        PyMem_Free(key);
    }
    return capsule;
}

static PyObject *create(const call *c, field f, span *out) {
    out->size = field_size(c, f);
    if (is_expanded(f)) {
        return create_expanded(f, out);
    }
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)out->size);
    out->data = bytes ? PyBytes_AsString(bytes) : NULL;
    return bytes;
}

/* Each call has a workspace of its own, which is what lets threads share a key. */
static bool run(const operation *op, call *c) {
    c->ctx.work_size =
        (op->batch ? saber_batch_work_bytes : saber_work_bytes)(c->ctx.set, c->ctx.profile);
    c->ctx.work = PyMem_Malloc(c->ctx.work_size);
    if (!c->ctx.work) {
        PyErr_NoMemory();
        return false;
    }
    PyThreadState *thread = PyEval_SaveThread();
    const saber_status status = op->run(c);
    PyEval_RestoreThread(thread);
    PyMem_Free(c->ctx.work);
    if (status != SABER_OK) {
        PyErr_SetString(PyExc_ValueError, saber_status_text(status));
    }
    return status == SABER_OK;
}

PyObject *call_operation(const operation *op, PyObject *const *args, Py_ssize_t given) {
    const int inputs = op->in[1] == NONE ? 1 : 2, wanted = 2 + inputs + op->batch;
    if (given != wanted) {
        return PyErr_Format(PyExc_TypeError, "expected %d arguments, got %zd", wanted, given);
    }
    call c = {.count = 1};
    Py_buffer views[MOST_FIELDS] = {{0}};
    PyObject *outputs[MOST_FIELDS] = {NULL}, *result = NULL;

    bool ok = find_set(&c, args[0]) && find_profile(&c, args[1]) &&
              (!op->batch || read_count(&c, args[given - 1]));
    for (int i = 0; ok && i < inputs; i++) {
        ok = borrow(&c, op->in[i], args[2 + i], &views[i], &c.in[i]);
    }
    for (int i = 0; ok && i < MOST_FIELDS && op->out[i] != NONE; i++) {
        outputs[i] = create(&c, op->out[i], &c.out[i]);
        ok = outputs[i] != NULL;
    }
    if (ok && run(op, &c)) {
        result = outputs[1] ? PyTuple_Pack(2, outputs[0], outputs[1])
                            : Py_NewRef(outputs[0] ? outputs[0] : Py_None);
    }
    for (int i = 0; i < MOST_FIELDS; i++) {
        Py_XDECREF(outputs[i]);
        PyBuffer_Release(&views[i]);
    }
    return result;
}
