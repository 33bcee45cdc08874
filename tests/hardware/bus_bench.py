"""cocotb tests of the AXI4-Lite port, with every channel stalled at random."""

from random import Random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

from saber_kem import model
from tests.hardware.cases import LIGHT
from tools.hw import asm, regmap
from tools.hw.core import command_word

AT = {name: span.start for name, span in regmap.addresses().items()}


def stalls(random):
    while True:
        yield from [random.random() < 0.5] * random.choice([1, 1, 1, 2, 9])


async def watch_responses(dut):
    """A response stands unchanged until it is taken, and a read's data is zero outside one."""
    channels = [
        (dut.s_axi_bvalid, dut.s_axi_bready, [dut.s_axi_bresp]),
        (dut.s_axi_rvalid, dut.s_axi_rready, [dut.s_axi_rresp, dut.s_axi_rdata]),
    ]
    waiting = [None, None]
    while True:
        await RisingEdge(dut.clk_i)
        for index, (valid, ready, payload) in enumerate(channels):
            shown = [int(signal.value) for signal in payload] if valid.value else None
            assert waiting[index] in (None, shown)
            waiting[index] = None if ready.value else shown
        assert dut.s_axi_rvalid.value or dut.s_axi_rdata.value == 0


async def connect(dut):
    Clock(dut.clk_i, 10, "ns", impl="gpi").start(start_high=False)
    bus = AxiLiteBus.from_prefix(dut, "s_axi")
    master = AxiLiteMaster(bus, dut.clk_i, dut.rst_ni, reset_active_level=False)
    write, read, random = master.write_if, master.read_if, Random(0)
    for channel in (
        write.aw_channel,
        write.w_channel,
        write.b_channel,
        read.ar_channel,
        read.r_channel,
    ):
        channel.set_pause_generator(stalls(random))
    dut.rst_ni.value = 0
    await ClockCycles(dut.clk_i, 2)
    dut.rst_ni.value = 1
    cocotb.start_soon(watch_responses(dut))
    return master


async def status(master):
    return regmap.decode("STATUS", await master.read_dword(AT["STATUS"]))


async def refusals(master):
    for access, response, error in [
        (master.read(0x800, 4), AxiResp.DECERR, "ADDRESS"),
        (master.write(0x3FFC, bytes(4)), AxiResp.DECERR, "ADDRESS"),
        (master.read(AT["COINS"], 4), AxiResp.SLVERR, "DENIED"),
        (master.write(AT["COMMAND"], b"\x0f\0\0\0"), AxiResp.SLVERR, "COMMAND"),
        (master.write(AT["CONTROL"], b"\x03"), AxiResp.SLVERR, "DENIED"),
        (master.write(AT["PROGRAM"] + 2, bytes(2)), AxiResp.SLVERR, "DENIED"),
    ]:
        assert (await access).resp == response
        assert (await status(master))["error"] == regmap.codes("error")[error]
    assert await master.read_dword(AT["CONTROL"]) == 0


async def traffic(master, window, seed):
    """Writes and reads of any length and alignment, against a copy of the window."""
    random, copy = Random(seed), bytearray(64)
    for _ in range(12):
        start, data = random.randrange(52), random.randbytes(random.randint(1, 12))
        assert (await master.write(AT[window] + start, data)).resp == AxiResp.OKAY
        copy[start : start + len(data)] = data
        start = max(0, start - 5)
        reply = await master.read(AT[window] + start, 17)
        assert (reply.resp, reply.data) == (AxiResp.OKAY, copy[start : start + 17])


@cocotb.test(timeout_time=200, timeout_unit="us")
async def from_reset_to_a_result(dut):
    master = await connect(dut)
    assert (await master.read(AT["PEER_KEY"], 4)).resp == AxiResp.SLVERR  # reset starts a wipe
    while (await status(master))["busy"]:
        await ClockCycles(dut.clk_i, 200)
    await refusals(master)

    windows = ["PEER_KEY", "CIPHERTEXT", "KEY_S"]  # three at once, so reads and writes collide
    for task in [cocotb.start_soon(traffic(master, name, name)) for name in windows]:
        await task

    message = bytes(range(8))
    program = [
        asm.encode("sha3_256", [asm.symbols(LIGHT)["PEER_KEY"], 1, 1, 1]),
        asm.encode("digest", [asm.symbols(LIGHT)["SHARED_SECRET"], 4]),
    ]
    await master.write(AT["PEER_KEY"], message)
    await master.write_dwords(AT["PROGRAM"], program)
    await master.write_dword(AT["CONTROL"], regmap.encode("CONTROL", irq_enable=1))
    await master.write_dword(AT["COMMAND"], command_word("run", LIGHT))
    assert not dut.irq_o.value
    await RisingEdge(dut.irq_o)
    assert (await master.read(AT["SHARED_SECRET"], 32)).data == model.hash_h(message)
