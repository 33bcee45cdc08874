"""The rules of saber/saber.h: what bad arguments give, and what outputs hold afterwards."""

import pytest

from saber_kem.sets import SETS
from tests.library.harness.exchanges import exchange
from tests.library.harness.library import DIRT, Status
from tests.library.harness.memory import text_at
from tests.library.harness.targets import library, profiles

HONEST = exchange("saber")


@pytest.fixture(params=["sanitized", "rv32"])
def saber(request):
    return library(request.param, "small")


def good_call(saber, function):
    """Its arguments by name, and the size of each output."""
    pk, sk, ct = HONEST.pk, HONEST.sk, HONEST.ct
    ctx, outputs = saber.context(), {}

    def output(name, size):
        outputs[name] = size
        return saber.output(size)

    if function == "saber_keygen":
        rest = {"pk": output("pk", len(pk)), "pk_size": len(pk), "sk": output("sk", len(sk))}
        rest |= {"sk_size": len(sk), "coins": saber.input(HONEST.keygen_coins)}
    elif function == "saber_encaps":
        rest = {"ct": output("ct", len(ct)), "ct_size": len(ct), "ss": output("ss", 32)}
        rest |= {
            "pk": saber.input(pk),
            "pk_len": len(pk),
            "coins": saber.input(HONEST.encaps_coins),
        }
    else:
        rest = {"sk": saber.input(sk), "sk_len": len(sk)}
        if function == "saber_decaps":
            rest = {"ss": output("ss", 32), "ct": saber.input(ct), "ct_len": len(ct), **rest}
    return {"ctx": ctx, **rest}, outputs


def assert_refused(saber, function, change, expected):
    arguments, outputs = good_call(saber, function)
    arguments |= change(arguments)
    assert saber.status(function, *arguments.values()) == expected
    for name, size in outputs.items():
        given = arguments.get(f"{name}_size", size)
        if arguments[name]:
            assert saber.machine.read(arguments[name], size) == bytes(given).ljust(size, DIRT)


FUNCTIONS = ["saber_keygen", "saber_encaps", "saber_decaps", "saber_check_secret_key"]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_bad_argument(saber, function):
    arguments, _ = good_call(saber, function)
    assert saber.status(function, *arguments.values()) == Status.OK
    for name, good in arguments.items():
        if name.endswith("_len"):
            cases = [(value, Status.INPUT_LENGTH) for value in (0, good - 1, good + 1)]
        elif name.endswith("_size"):
            cases = [(value, Status.OUTPUT_SIZE) for value in (0, good - 1)]
        else:
            cases = [(0, Status.NULL)]
        for value, expected in cases:
            assert_refused(saber, function, lambda _, bad={name: value}: bad, expected)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("field", range(4))
def test_each_bad_field_of_the_context(saber, function, field):
    def change(_):
        fields = [saber.set, saber.profile, saber.work, saber.work_bytes]
        fields[field] = saber.work_bytes - 1 if field == 3 else 0
        return {"ctx": saber.input(saber.words(*fields))}

    assert_refused(saber, function, change, Status.WORKSPACE if field == 3 else Status.NULL)


def test_larger_outputs_are_written_only_to_the_length_of_the_set(saber):
    ctx, pk, sk = saber.context(), saber.output(4000), saber.output(4000)
    saber.run("saber_keygen", ctx, pk, 4000, sk, 4000, saber.input(HONEST.keygen_coins))
    assert saber.machine.read(pk, 4000) == HONEST.pk.ljust(4000, DIRT)
    assert saber.machine.read(sk, 4000) == HONEST.sk.ljust(4000, DIRT)


@pytest.mark.parametrize(("kind", "names"), [("set", list(SETS)), ("profile", profiles("host"))])
def test_names(kind, names):
    saber = library("sanitized", "small")
    machine = saber.machine

    def by_name(name):
        machine.free_all()
        return machine.call(f"saber_{kind}_by_name", saber.input(name.encode() + b"\0"))

    *found, end = [machine.call(f"saber_{kind}_by_index", i) for i in range(len(names) + 1)]
    assert sorted(
        text_at(machine, machine.call(f"saber_{kind}_name", at)) for at in found
    ) == sorted(names)
    for name in names:
        assert by_name(name) == machine.symbol(f"saber_{kind}_{name.replace('-', '_')}")
    unknown = [by_name(name) for name in ("", names[0][:-1], names[0] + "x")]
    nulls = [machine.call(f"saber_{kind}_{function}", 0) for function in ("by_name", "name")]
    assert [end, *unknown, *nulls] == [0] * 6


def test_each_status_has_its_own_text():
    machine = library("sanitized", "small").machine
    texts = [text_at(machine, machine.call("saber_status_text", n)) for n in [*Status, 99]]
    assert len(set(texts)) == len(texts)
