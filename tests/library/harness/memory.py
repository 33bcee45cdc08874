"""Values in the memory of any machine."""

import struct


def native(machine, code, values):
    return struct.pack(f"{machine.byte_order}{len(values)}{code}", *values)


def read_native(machine, code, address, count):
    layout = struct.Struct(f"{machine.byte_order}{count}{code}")
    return list(layout.unpack(machine.read(address, layout.size)))


def pointer_code(machine):
    """Of a pointer or a size_t, for `struct`."""
    return "I" if machine.pointer_bytes == 4 else "Q"


def read_words(machine, address, count):
    return read_native(machine, pointer_code(machine), address, count)


def text_at(machine, address):
    text = b""
    while (byte := machine.read(address + len(text), 1)) != b"\0":
        text += byte
    return text.decode()
