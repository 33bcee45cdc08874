"""Serves the device protocol from the model, with the fault that its first argument names."""

import getpass
import sys
import time

from saber_kem import model
from saber_kem.sets import SETS

OFFERED = ("lightsaber", "saber-plus3")


def operate(fault, verb, params, fields):
    lengths = {
        "keygen": [96],
        "encaps": [params.pk_bytes, 32],
        "decaps": [params.sk_bytes, params.ct_bytes],
    }
    if fault == "extra-field":
        fields = fields[: len(lengths[verb])]
    if [len(field) for field in fields] != lengths[verb]:
        raise ValueError
    if verb != "decaps":
        outputs = getattr(model, verb)(params, *fields)
        if fault == "wrong-ct" and verb == "encaps":
            outputs = outputs[0], outputs[1][:5] + bytes([outputs[1][5] ^ 1]) + outputs[1][6:]
        return outputs, 1000
    sk, ct = fields
    if any(
        c not in params.secret_range for poly in model.split_secret_key(params, sk)[0] for c in poly
    ):
        raise ValueError
    ss = model.decaps(params, sk, ct)
    rejected = ss == model.rejection_key(sk, ct, params)
    if fault == "wrong-rejection" and rejected:
        ss = model.hash_h(ss)
    if fault == "uncounted-rejections" and rejected:
        return [ss], None
    return [ss], 2000 + (7 if fault == "leak" and rejected else 0)


def answer(fault, words):
    if words == ["info"]:
        version = "1.0\x1b[2J" if fault == "escape" else "1.0"
        return f"ok fake {version} {' '.join(OFFERED)} a-future-set"
    try:
        verb, name, *fields = words
        outputs, cycles = operate(fault, verb, SETS[name], [bytes.fromhex(f) for f in fields])
    except (ValueError, KeyError):
        return "error bad request"
    if fault == "hang":
        time.sleep(600)
    if fault == "die":
        sys.exit(1)
    if fault == "garble":
        return "ok zz"
    if fault == "restart":
        return "ready fake"
    if fault == "uncounted" or (fault, verb) == ("uncounted-decaps", "decaps"):
        cycles = None
    counted = [] if cycles is None else [f"cycles={cycles}"]
    return " ".join(["ok", *(output.hex() for output in outputs), *counted])


def serve(fault="none"):
    if fault == "password" and getpass.getpass() != "sesame":
        return
    if fault == "deaf-at-first":
        while sys.stdin.buffer.readline().strip() != b"info":
            pass
    if fault != "started-long-ago":
        print("boot loader 1.2\nready fake", flush=True)
    for line in sys.stdin.buffer:
        if words := line.decode("latin-1").split():
            if fault == "escape":
                print("\x1b]0;a title\x07")
            print(answer(fault, words), end="\r\n", flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
