"""cocotb tests of the AXI4-Lite port: at full speed, and with every channel stalled at random."""

from random import Random

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.axi.axil_channels import AxiLiteAWTransaction, AxiLiteWTransaction

from saber_kem import model
from tests.hardware.cases import LIGHT
from tools.hw import asm, regmap
from tools.hw.core import command_word

AT = {name: span.start for name, span in regmap.addresses().items()}


def stalls(random):
    while True:
        yield from [random.random() < 0.5] * random.choice([1, 1, 1, 2, 9])


def channels(end):
    write, read = end.write_if, end.read_if
    return write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel


def stall(end, seed):
    random = Random(seed)
    for channel in channels(end):
        channel.set_pause_generator(stalls(random))


async def watch(dut, channel, payload):
    """What is offered stands unchanged until it is taken, and data is zero outside an offer."""
    valid, ready = getattr(dut, f"{channel}valid"), getattr(dut, f"{channel}ready")
    signals, waiting = [getattr(dut, name) for name in payload], None
    while True:
        await RisingEdge(dut.clk_i)
        shown = [int(signal.value) for signal in signals] if valid.value else None
        assert waiting in (None, shown)
        waiting = None if ready.value else shown
        assert shown or not payload[0].endswith("data") or signals[0].value == 0


async def connect(dut):
    Clock(dut.clk_i, 10, "ns", impl="gpi").start(start_high=False)
    bus = AxiLiteBus.from_prefix(dut, "s_axi")
    master = AxiLiteMaster(bus, dut.clk_i, dut.rst_ni, reset_active_level=False)
    dut.rst_ni.value = 0
    await ClockCycles(dut.clk_i, 2)
    dut.rst_ni.value = 1
    cocotb.start_soon(watch(dut, "s_axi_b", ["s_axi_bresp"]))
    cocotb.start_soon(watch(dut, "s_axi_r", ["s_axi_rdata", "s_axi_rresp"]))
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


async def timed(access):
    began = get_sim_time("ns")
    return await access, (get_sim_time("ns") - began) / 10


async def a_transfer_every_cycle(master):
    data = Random(0).randbytes(4 * 65)
    _, one = await timed(master.write(AT["KEY_PUBLIC"], data[:4]))
    _, many = await timed(master.write(AT["KEY_PUBLIC"], data))
    assert many - one == 64
    _, one = await timed(master.read(AT["KEY_PUBLIC"], 4))
    reply, many = await timed(master.read(AT["KEY_PUBLIC"], len(data)))
    assert (many - one, reply.data) == (64, data)


async def one_direction_stalled(dut, master):
    """Its queue fills, nothing is lost, and the other direction goes on."""
    data = Random(1).randbytes(64)
    for stalled, access, other in [
        (master.write_if.b_channel, master.write(AT["KEY_PUBLIC"], data), master.read(0, 4)),
        (master.read_if.r_channel, master.read(AT["KEY_PUBLIC"], 64), master.write(8, bytes(4))),
    ]:
        stalled.pause = True
        waiting = cocotb.start_soon(access)
        await ClockCycles(dut.clk_i, 30)
        assert (await other).resp == AxiResp.OKAY
        stalled.pause = False
        reply = await waiting
    assert reply.data == data


async def writes_without_strobes(master):
    before, port = await master.read(AT["KEY_PUBLIC"], 4), master.write_if
    await master.write_dword(AT["STATUS"], regmap.encode("STATUS", done=1))
    for address in (*(AT[name] for name in ("ID", "COMMAND", "CONTROL", "KEY_PUBLIC")), 0x800):
        await port.aw_channel.send(AxiLiteAWTransaction(awaddr=address))
        await port.w_channel.send(AxiLiteWTransaction(wdata=0x17, wstrb=0))
        assert int((await port.b_channel.recv()).bresp) == AxiResp.OKAY
    assert await master.read_dwords(AT["STATUS"], 2) == [0, 0]
    assert await master.read(AT["KEY_PUBLIC"], 4) == before


async def the_next_transfer_sees_a_command(master):
    """No cycle lies between the two writes of a pair."""
    for first, word, second in [
        ("CONTROL", regmap.encode("CONTROL", lock=1), "PROGRAM"),
        ("COMMAND", command_word("run", LIGHT), "PEER_KEY"),
    ]:
        cocotb.start_soon(master.write_dword(AT[first], word))
        assert (await cocotb.start_soon(master.write(AT[second], bytes(4)))).resp == AxiResp.SLVERR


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
    await a_transfer_every_cycle(master)
    await one_direction_stalled(dut, master)
    await writes_without_strobes(master)
    stall(master, 0)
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
    await RisingEdge(dut.clk_i)  # irq_o is a cycle behind STATUS
    assert not dut.irq_o.value
    await RisingEdge(dut.irq_o)
    assert (await master.read(AT["SHARED_SECRET"], 32)).data == model.hash_h(message)

    for channel in channels(master):
        channel.clear_pause_generator()
        channel.pause = False
    await the_next_transfer_sees_a_command(master)
