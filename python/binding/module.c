/* saber_kem._native: the library's calls, one for one. _native.pyi has their signatures. */
#include "call.h"

/* A buffer and its size, as the library takes them. */
#define IN(i) c->in[i].data, c->in[i].size
#define OUT(i) c->out[i].data, c->out[i].size

/* X(name, is a batch, two inputs, two outputs, the arguments of saber_NAME after the context) */
/* clang-format off */
#define FOR_EACH_OPERATION(X) \
    X(keygen, false, KEYGEN_COINS, NONE, PK, SK, \
      OUT(0), OUT(1), c->in[0].data) \
    X(encaps, false, PK, ENCAPS_COINS, SS, CT, \
      OUT(1), c->out[0].data, IN(0), c->in[1].data) \
    X(decaps, false, SK, CT, SS, NONE, \
      c->out[0].data, IN(1), IN(0)) \
    X(check_secret_key, false, SK, NONE, NONE, NONE, \
      IN(0)) \
    X(prepare_pk, false, PK, NONE, PREPARED_PK, NONE, \
      OUT(0), IN(0)) \
    X(encaps_prepared, false, PREPARED_PK, ENCAPS_COINS, SS, CT, \
      OUT(1), c->out[0].data, IN(0), c->in[1].data) \
    X(expand_pk, false, PK, NONE, EXPANDED_PK, NONE, \
      OUT(0), IN(0)) \
    X(expand_sk, false, SK, NONE, EXPANDED_SK, NONE, \
      OUT(0), IN(0)) \
    X(encaps_expanded, false, EXPANDED_PK, ENCAPS_COINS, SS, CT, \
      OUT(1), c->out[0].data, IN(0), c->in[1].data) \
    X(decaps_expanded, false, EXPANDED_SK, CT, SS, NONE, \
      c->out[0].data, IN(1), IN(0)) \
    X(keygen_batch, true, KEYGEN_COINS, NONE, PK, SK, \
      c->count, OUT(0), OUT(1), IN(0)) \
    X(encaps_batch, true, PK, ENCAPS_COINS, SS, CT, \
      c->count, OUT(1), OUT(0), IN(0), IN(1)) \
    X(decaps_batch, true, SK, CT, SS, NONE, \
      c->count, OUT(0), IN(1), IN(0)) \
    X(encaps_expanded_batch, true, EXPANDED_PK, ENCAPS_COINS, SS, CT, \
      c->count, OUT(1), OUT(0), IN(0), IN(1)) \
    X(decaps_expanded_batch, true, EXPANDED_SK, CT, SS, NONE, \
      c->count, OUT(0), IN(1), IN(0))
/* clang-format on */

#define DEFINE(name, batch, in0, in1, out0, out1, ...)                                            \
    static saber_status run_##name(const call *c) {                                               \
        return saber_##name(&c->ctx, __VA_ARGS__);                                                \
    }                                                                                             \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given) { \
        static const operation op = {run_##name, batch, {in0, in1}, {out0, out1}};                \
        return call_operation(&op, args, given);                                                  \
    }
FOR_EACH_OPERATION(DEFINE)

static PyObject *profiles(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *names = PyList_New(0);

    for (size_t i = 0; names && saber_profile_by_index(i); i++) {
        PyObject *name = PyUnicode_FromString(saber_profile_name(saber_profile_by_index(i)));
        if (!name || PyList_Append(names, name) < 0) {
            Py_CLEAR(names);
        }
        Py_XDECREF(name);
    }
    return names;
}

#define METHOD(name, ...) {#name, (PyCFunction)(void (*)(void))(name), METH_FASTCALL, NULL},

static PyMethodDef methods[] = {
    {"profiles", profiles, METH_NOARGS, NULL},
    FOR_EACH_OPERATION(METHOD){NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "saber_kem._native",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);

    if (module && PyModule_AddStringConstant(module, "VERSION", SABER_VERSION) < 0) {
        Py_CLEAR(module);
    }
#ifdef Py_GIL_DISABLED
    /* The module has no state, and an expanded key never changes. */
    if (module && PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED) < 0) {
        Py_CLEAR(module);
    }
#endif
    return module;
}
