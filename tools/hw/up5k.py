"""Places and routes a configuration on a Lattice iCE40 UP5K."""

from tools.catalog import COPROCESSORS
from tools.hw import BUILD, RTL, route, yosys

HARNESS = RTL / "route/saber_harness.sv"
NEXTPNR = "--up5k --package sg48 --freq 36 --timing-allow-fail"


def routed(config: str) -> str:
    """The log of nextpnr. The part has no RAM in its LUTs, and few block RAMs. So the bus port's
    queues go to flip-flops, and the accumulators to a single-port RAM, which Yosys calls huge."""
    setup = [f"read_verilog -sv {yosys.local(HARNESS)}", "setattr -mod -unset keep_hierarchy"]
    setup += ["setattr -unset ram_style m:*", 'setattr -set ram_style "logic" saber_queue*/m:*']
    if COPROCESSORS[config].no_lut_ram:
        setup += ['setattr -set ram_style "huge" *u_accumulators*/m:*']
    design, log = yosys.elaborated(config), BUILD / config / "up5k.log"
    return route.place_and_route(
        design, HARNESS.stem, log, NEXTPNR, inputs=[HARNESS], family="ice40", setup=setup
    )


def describe(config: str) -> str:
    """The cells used, and the outcome as the last line."""
    log = routed(config)
    lines = [f"{cell:16}{used:8} of {there}" for cell, used, there in route.usage(log) if used]
    outcome = "does not fit" if route.overflows(log) else f"{route.clock(log)[0]} MHz"
    return "\n".join([*lines, f"{config}: {outcome}"])
