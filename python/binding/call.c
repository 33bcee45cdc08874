#include "call.h"

#include <string.h>

static const char *name_of(PyObject *object, const char *what) {
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "a %s is named by a str", what);
        return NULL;
    }
    Py_ssize_t length = 0;
    const char *name = PyUnicode_AsUTF8AndSize(object, &length);
    return name && strlen(name) != (size_t)length ? "" : name;
}

bool call_begin(call *c, PyObject *const *args, Py_ssize_t given, Py_ssize_t wanted) {
    c->ctx = (saber_ctx){NULL, NULL, NULL, 0};
    c->input_count = c->output_count = 0;
    if (given != wanted) {
        PyErr_Format(PyExc_TypeError, "expected %zd arguments, got %zd", wanted, given);
        return false;
    }
    const char *set = name_of(args[0], "set"), *profile = NULL;
    if (!set || !(profile = name_of(args[1], "profile"))) {
        return false;
    }
    if (!(c->ctx.set = saber_set_by_name(set))) {
        PyErr_Format(PyExc_ValueError, "unknown set %R", args[0]);
    } else if (!(c->ctx.profile = saber_profile_by_name(profile))) {
        PyErr_Format(PyExc_ValueError, "unknown profile %R; see saber_kem.raw.PROFILES", args[1]);
    }
    return c->ctx.profile != NULL;
}

bool call_workspace(call *c, size_t size) {
    c->ctx.work_size = size;
    if (!(c->ctx.work = PyMem_Malloc(size))) {
        PyErr_NoMemory();
    }
    return c->ctx.work != NULL;
}

const uint8_t *call_input(call *c, PyObject *object, size_t size, const char *what) {
    Py_buffer *view = &c->inputs[c->input_count];

    if (!PyObject_CheckBuffer(object)) {
        PyErr_Format(PyExc_TypeError, "%s must be bytes, not %S", what, Py_TYPE(object));
        return NULL;
    }
    if (PyObject_GetBuffer(object, view, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    c->input_count++;
    if ((size_t)view->len != size) {
        PyErr_Format(PyExc_ValueError, "wrong length of %s: %zd bytes, but %s needs %zu", what,
                     view->len, saber_set_name(c->ctx.set), size);
        return NULL;
    }
    return view->buf;
}

uint8_t *call_output(call *c, size_t size) {
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);

    if (!bytes) {
        return NULL;
    }
    c->outputs[c->output_count++] = bytes;
    return (uint8_t *)PyBytes_AsString(bytes);
}

PyObject *call_end(call *c, saber_status status) {
    PyObject *result = NULL;

    if (status != SABER_OK) {
        PyErr_SetString(PyExc_ValueError, saber_status_text(status));
    } else if (!PyErr_Occurred()) {
        result = c->output_count == 2 ? PyTuple_Pack(2, c->outputs[0], c->outputs[1])
                                      : Py_NewRef(c->output_count ? c->outputs[0] : Py_None);
    }
    while (c->output_count) {
        Py_DECREF(c->outputs[--c->output_count]);
    }
    while (c->input_count) {
        PyBuffer_Release(&c->inputs[--c->input_count]);
    }
    PyMem_Free(c->ctx.work);
    return result;
}
