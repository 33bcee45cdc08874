"""cocotb tests of the DMA master, against a memory that can stall every channel at random."""

from random import Random

import cocotb
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AddressSpace, AxiLiteBus, AxiLiteSlave, AxiResp, MemoryRegion

from saber_kem import model
from tests.hardware.bus_bench import AT, channels, connect, stall, status, watch
from tests.hardware.cases import LIGHT
from tools.hw import asm, regmap
from tools.hw.core import command_word

BASE, SIZE = 0x8FFFFF00, 0x1000  # a carry runs through most of the address
ERRORS = {code: name for name, code in regmap.codes("error").items()}
DATA = Random(0).randbytes(256)


class System:
    """DATA at BASE, zeros after it, and an error at any address outside."""

    def __init__(self, dut):
        self.dut, self.memory, space = dut, MemoryRegion(SIZE), AddressSpace(2**32)
        space.register_region(self.memory, BASE)
        self.memory[: len(DATA)] = DATA
        bus = AxiLiteBus.from_prefix(dut, "m_axi")
        self.slave = AxiLiteSlave(bus, dut.clk_i, dut.rst_ni, space, reset_active_level=False)
        for channel in channels(self.slave):
            channel.queue_occupancy_limit = 32

    async def start(self):
        self.master = await connect(self.dut)
        for channel, payload in [("aw", "awaddr"), ("w", "wdata"), ("ar", "araddr")]:
            cocotb.start_soon(watch(self.dut, f"m_axi_{channel}", [f"m_axi_{payload}"]))

    async def write(self, register, **fields):
        word = regmap.encode(register, **fields).to_bytes(4, "little")
        return (await self.master.write(AT[register], word)).resp

    async def queue(self, window, offset, size, **flags):
        await self.write("DMA_ADDRESS", address=BASE + offset)
        return await self.write("DMA_START", place=AT[window], bytes=size, **flags)

    async def outcome(self):
        """Waits for the core and the master, and takes the error."""
        while (seen := await status(self.master))["busy"] or seen["moving"]:
            await ClockCycles(self.dut.clk_i, 100 if seen["busy"] else 10)
        await self.write("STATUS", done=1)
        return ERRORS[seen["error"]]

    async def window(self, name, size):
        return (await self.master.read(AT[name], size)).data

    def take_output(self):
        """All that the master has written, without the zeros at its end."""
        output = bytes(self.memory[len(DATA) :]).rstrip(b"\0")
        self.memory[len(DATA) :] = bytes(SIZE - len(DATA))
        return output


async def a_word_every_cycle(system):
    dut = system.dut
    for valid, offset, outward in [(dut.m_axi_arvalid, 0, 0), (dut.m_axi_wvalid, 256, 1)]:
        await system.write("DMA_ADDRESS", address=BASE + offset)
        start = system.write("DMA_START", place=AT["KEY_S"], bytes=256, outward=outward)
        cocotb.start_soon(start)
        await RisingEdge(valid)
        await ClockCycles(dut.clk_i, 64 + 1)
        assert not valid.value
        assert await system.outcome() == "NONE"
    assert system.take_output() == DATA


async def queued_transfers_beside_the_host(system):
    await system.write("DMA_COPY", address=BASE + 256 + 100)
    await system.queue("PEER_KEY", 8, 100)
    await system.queue("CIPHERTEXT", 0, 0)
    await system.queue("PEER_KEY", 256, 100, outward=1, twice=1)
    assert (await system.master.write(AT["COMMAND"], b"\x11\0\0\0")).resp == AxiResp.SLVERR
    assert await system.outcome() == "BUSY"  # and that error has stopped the master
    system.take_output()

    await system.queue("PEER_KEY", 8, 100)
    await system.queue("CIPHERTEXT", 0, 0)
    await system.queue("PEER_KEY", 256, 100, outward=1, twice=1)
    await system.master.write(AT["CIPHERTEXT"], DATA[:64])
    assert await system.window("CIPHERTEXT", 64) == DATA[:64]
    assert await system.outcome() == "NONE"
    assert system.take_output() == 2 * DATA[8:108]


async def bad_transfers(system):
    for register, fields in [
        ("DMA_ADDRESS", {"address": BASE + 2}),
        ("DMA_COPY", {"address": BASE + 1}),
        ("DMA_START", {"place": AT["PEER_KEY"] + 1, "bytes": 4}),
        ("DMA_START", {"place": AT["PEER_KEY"], "bytes": 6}),
        ("DMA_START", {"place": AT["PEER_KEY"], "bytes": 4, "twice": 1}),
        ("DMA_START", {"place": AT["PROGRAM"], "bytes": 4}),
        ("DMA_START", {"place": AT["CONTROL"], "bytes": 4}),
    ]:
        assert await system.write(register, **fields) == AxiResp.SLVERR
        assert await system.outcome() == "TRANSFER"
    for error, window, offset, size, outward in [
        ("BUS", "CIPHERTEXT", -4, 64, 0),
        ("BUS", "CIPHERTEXT", -64, 64, 1),
        ("DENIED", "COINS", 256, 32, 1),
        ("DENIED", "SHARED_SECRET", 0, 4, 0),
        ("ADDRESS", "KEY_HASH", 0, 36, 0),
    ]:
        await system.queue(window, offset, size, outward=outward)
        await system.queue("KEY_S", 256, 64, outward=1)  # is dropped
        assert await system.outcome() == error
        assert system.take_output() == b""
    assert await system.window("CIPHERTEXT", 64) == DATA[:64]


async def outputs_wait_for_the_operation(system):
    program = [
        asm.encode("sha3_256", [asm.symbols(LIGHT)["KEY_S"], 1, 1, 1]),
        asm.encode("digest", [asm.symbols(LIGHT)["SHARED_SECRET"], 4]),
    ]
    await system.master.write_dwords(AT["PROGRAM"], program)
    await system.write("CONTROL", irq_enable=1)
    await system.master.write_dword(AT["COMMAND"], command_word("run", LIGHT))
    await system.queue("SHARED_SECRET", 256, 32, outward=1)
    await RisingEdge(system.dut.irq_o)
    assert system.take_output() == model.hash_h(DATA[:8])
    assert await system.outcome() == "NONE"


async def the_lock(system):
    await system.write("CONTROL", lock=1)
    system.memory[256:512] = DATA[::-1]
    for window, outward in [("KEY_S", 1), ("KEY_Z", 1), ("KEY_S", 0), ("KEY_HASH", 0)]:
        await system.queue(window, 256, 32, outward=outward)
        assert await system.outcome() == "DENIED"
    assert system.take_output() == DATA[::-1]
    assert await system.window("KEY_HASH", 32) == DATA[:32]


async def an_abort(system):
    await system.queue("PEER_KEY", 256, 1312, outward=1)
    await system.master.write_dword(AT["COMMAND"], command_word("wipe"))
    await ClockCycles(system.dut.clk_i, 300)
    seen = await status(system.master)
    assert (seen["busy"], seen["moving"], ERRORS[seen["error"]]) == (1, 0, "ABORTED")
    assert DATA[8:108].startswith(system.take_output())

    await system.write("STATUS", done=1)
    responses = [await system.queue("PEER_KEY", 0, 4) for _ in range(10)]
    assert responses == 9 * [AxiResp.OKAY] + [AxiResp.SLVERR]
    assert await system.outcome() == "BUSY"
    await system.queue("PEER_KEY", 0, 8)
    assert await system.outcome() == "NONE"
    assert await system.window("PEER_KEY", 12) == DATA[:8] + bytes(4)


@cocotb.test(timeout_time=200, timeout_unit="us")
async def from_reset_to_an_abort(dut):
    system = System(dut)
    await system.start()
    assert await system.outcome() == "NONE"
    assert (await status(system.master))["dma"]
    await a_word_every_cycle(system)
    stall(system.master, 1)
    stall(system.slave, 2)
    await queued_transfers_beside_the_host(system)
    await bad_transfers(system)
    await outputs_wait_for_the_operation(system)
    await the_lock(system)
    await an_abort(system)
