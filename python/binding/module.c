/* saber_kem._native: the library's calls, one for one. _native.pyi has their signatures. */
#include "call.h"

static bool plain_workspace(call *c) {
    return call_workspace(c, saber_work_bytes(c->ctx.set, c->ctx.profile));
}

static PyObject *keygen(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given) {
    call c;
    if (!call_begin(&c, args, given, 3)) {
        return NULL;
    }
    const size_t pk_size = saber_pk_bytes(c.ctx.set), sk_size = saber_sk_bytes(c.ctx.set);
    const uint8_t *coins = call_input(&c, args[2], SABER_KEYGEN_COINS_BYTES, "the coins");
    uint8_t *pk = coins ? call_output(&c, pk_size) : NULL;
    uint8_t *sk = pk ? call_output(&c, sk_size) : NULL;
    saber_status status = SABER_OK;

    if (sk && plain_workspace(&c)) {
        WITHOUT_GIL(status = saber_keygen(&c.ctx, pk, pk_size, sk, sk_size, coins));
    }
    return call_end(&c, status);
}

static PyObject *encaps(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given) {
    call c;
    if (!call_begin(&c, args, given, 4)) {
        return NULL;
    }
    const size_t pk_size = saber_pk_bytes(c.ctx.set), ct_size = saber_ct_bytes(c.ctx.set);
    const uint8_t *pk = call_input(&c, args[2], pk_size, "the public key");
    const uint8_t *coins =
        pk ? call_input(&c, args[3], SABER_ENCAPS_COINS_BYTES, "the coins") : NULL;
    uint8_t *ss = coins ? call_output(&c, SABER_SS_BYTES) : NULL;
    uint8_t *ct = ss ? call_output(&c, ct_size) : NULL;
    saber_status status = SABER_OK;

    if (ct && plain_workspace(&c)) {
        WITHOUT_GIL(status = saber_encaps(&c.ctx, ct, ct_size, ss, pk, pk_size, coins));
    }
    return call_end(&c, status);
}

static PyObject *decaps(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t given) {
    call c;
    if (!call_begin(&c, args, given, 4)) {
        return NULL;
    }
    const size_t sk_size = saber_sk_bytes(c.ctx.set), ct_size = saber_ct_bytes(c.ctx.set);
    const uint8_t *sk = call_input(&c, args[2], sk_size, "the secret key");
    const uint8_t *ct = sk ? call_input(&c, args[3], ct_size, "the ciphertext") : NULL;
    uint8_t *ss = ct ? call_output(&c, SABER_SS_BYTES) : NULL;
    saber_status status = SABER_OK;

    if (ss && plain_workspace(&c)) {
        WITHOUT_GIL(status = saber_decaps(&c.ctx, ss, ct, ct_size, sk, sk_size));
    }
    return call_end(&c, status);
}

static PyObject *check_secret_key(PyObject *Py_UNUSED(module), PyObject *const *args,
                                  Py_ssize_t given) {
    call c;
    if (!call_begin(&c, args, given, 3)) {
        return NULL;
    }
    const size_t sk_size = saber_sk_bytes(c.ctx.set);
    const uint8_t *sk = call_input(&c, args[2], sk_size, "the secret key");
    saber_status status = SABER_OK;

    if (sk && plain_workspace(&c)) {
        WITHOUT_GIL(status = saber_check_secret_key(&c.ctx, sk, sk_size));
    }
    return call_end(&c, status);
}

static PyObject *profiles(PyObject *Py_UNUSED(module), PyObject *const *Py_UNUSED(args),
                          Py_ssize_t Py_UNUSED(given)) {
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

#define FUNCTION(name) \
    { #name, (PyCFunction)(void (*)(void))(name), METH_FASTCALL, NULL }

static PyMethodDef functions[] = {
    FUNCTION(keygen),           FUNCTION(encaps),   FUNCTION(decaps),
    FUNCTION(check_secret_key), FUNCTION(profiles), {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "saber_kem._native",
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);

    if (module && PyModule_AddStringConstant(module, "VERSION", SABER_VERSION) < 0) {
        Py_CLEAR(module);
    }
    return module;
}
