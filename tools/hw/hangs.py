"""Finds where a program would hang, on a model of the engines that moves whole polynomials.

The model has no clock. Where two engines race, it can try both ends: engines that do all they can
before the next instruction issues, and engines that do only what that instruction waits for.
"""

from dataclasses import dataclass

from saber_kem.sets import ParameterSet
from tools.catalog import INSTRUCTIONS, Coprocessor

HASH, FEED, PACK = 1, 2, 4
MEMORY_WORDS = 1024
FEED_JOBS = 2  # that a feed engine holds
LONG_QUEUE = 64  # words, in each of two feed engines; that of a single one holds no polynomial

ABSORBS = ("shake128", "sha3_256", "sha3_512")
SQUEEZES = ("digest", "sample", "sample_keep", "multiply_xof")
PRODUCTS = ("multiply", "multiply_xof")
MOVES = ("copy", "cmov", "clear")


@dataclass(frozen=True, eq=False)
class Instruction:
    place: str
    mnemonic: str
    operands: dict[str, int]

    @property
    def engine(self) -> int:
        return (0, HASH, FEED, PACK)[INSTRUCTIONS[self.mnemonic].opcode >> 4]

    def __str__(self) -> str:
        return f"the {self.mnemonic} at {self.place}"


class Machine:
    """Each method that gives a string says what stands in the way, or is empty if nothing does."""

    def __init__(self, config: Coprocessor, params: ParameterSet) -> None:
        self.config = config
        self.words = {  # of a polynomial in the memory or from the sponge
            **dict.fromkeys(("sample", "sample_keep"), 4 * params.mu),
            **dict.fromkeys(("load_secret", "multiply_xof", "store_secret"), 52),
            **dict.fromkeys(("multiply", "round"), 40),
            "encrypt": 4 * params.t_bits,
            "decrypt": 4,
        }
        self.absorbing: Instruction | None = None
        self.feeds: list[list[Instruction]] = [[] for _ in range(config.feeds)]  # secrets first
        self.fetched: set[Instruction] = set()
        self.products: list[Instruction] = []  # since the oldest whose result has not left
        self.packing: Instruction | None = None
        self.packed = 0  # polynomials

    def _pack_busy(self) -> str:
        if not self.packing:
            return ""
        wanted = "secret from sample_keep" if self._stores() else "result"
        total = self.packing.operands.get("count", 1)
        return f"{self.packing} waits for a {wanted}, and has had {self.packed} of {total}"

    def _stores(self) -> bool:
        return self.packing is not None and self.packing.mnemonic == "store_secret"

    def _pack_one(self) -> None:
        self.packed += 1
        if self.packing and self.packed == self.packing.operands.get("count", 1):
            self.packing = None

    def _overtakes(self) -> str:
        reader, writer = self.absorbing, self.packing
        if not reader or not writer or writer.mnemonic.startswith("verify"):
            return ""
        word = writer.operands["address"] + self.packed * self.words[writer.mnemonic]
        if (word - reader.operands["address"]) % MEMORY_WORDS >= reader.operands["words"]:
            return ""
        return f"{reader} reads a word that is still to be written: {self._pack_busy()}"

    def _result_waits(self) -> str:
        return f"no pack instruction has taken the result of {self.products[0]}"

    def _multiplier_full(self, job: Instruction) -> str:
        if job.mnemonic not in PRODUCTS and not self.config.stops_secrets:
            return ""
        results = [at for at, product in enumerate(self.products, 1) if product.operands["last"]]
        if len(results) < self.config.held_results:
            return ""
        behind = len(self.products) - results[self.config.held_results - 1]
        return "" if behind < self.config.held_products else self._result_waits()

    def _source_dry(self, job: Instruction) -> bool:
        return job.mnemonic in SQUEEZES and job not in self.fetched and self.absorbing is not None

    def _same_secret(self, job: Instruction) -> bool:
        """Two feed engines keep order by holding back what names a secret that is on its way."""
        on_its_way = self.feeds[0] if len(self.feeds) == 2 else []
        return any(other.operands["secret"] == job.operands["secret"] for other in on_its_way)

    def _feed_stuck(self, feed: list[Instruction]) -> str:
        job = feed[0]
        if self._source_dry(job):
            return self._overtakes() or f"{job} waits for the hash engine"
        if job.mnemonic == "sample_keep" and not self._stores():
            return f"{job} waits for a store_secret"
        if job.mnemonic in PRODUCTS and self._same_secret(job):
            return self._feed_stuck(self.feeds[0]) or f"{job} waits for its secret"
        return self._multiplier_full(job)

    def _advance(self, feed: list[Instruction]) -> bool:
        if feed and not self._feed_stuck(feed):
            job = feed.pop(0)
            if job.mnemonic == "sample_keep":
                self._pack_one()
            if job.mnemonic in PRODUCTS and (self.products or job.operands["last"]):
                self.products.append(job)
            return True
        if not feed or feed[-1] in self.fetched or self._source_dry(feed[-1]):
            return False
        if len(self.feeds) == 1 or sum(self.words[job.mnemonic] for job in feed) > LONG_QUEUE:
            return False
        self.fetched.add(feed[-1])
        return True

    def step(self) -> bool:
        """Lets one engine do one thing, if any can."""
        if self.absorbing and not self._overtakes():
            self.absorbing = None
        elif self.products and self.packing and not self._stores():
            self._pack_one()
            del self.products[0]
            while self.products and not self.products[0].operands["last"]:
                del self.products[0]
        else:
            return any(self._advance(feed) for feed in self.feeds)
        return True

    def _feed_for(self, job: Instruction) -> list[Instruction]:
        return self.feeds[-1 if job.mnemonic in PRODUCTS else 0]

    def _feeds_in_the_way(self, instruction: Instruction) -> list[list[Instruction]]:
        fetching = [feed for feed in self.feeds if feed and feed[-1] not in self.fetched]
        found = []
        if instruction.engine == HASH or instruction.mnemonic in SQUEEZES:
            found += [feed for feed in fetching if feed[-1].mnemonic in SQUEEZES]
        if instruction.engine == FEED:
            own = self._feed_for(instruction)
            repeats = instruction.mnemonic not in PRODUCTS and self._same_secret(instruction)
            if own in fetching or len(own) == FEED_JOBS or repeats:
                found.append(own)
        return found

    def obstacle(self, instruction: Instruction) -> str:
        idle = instruction.engine & ~FEED | instruction.operands.get("engines", 0)
        if instruction.mnemonic == "end":
            idle = HASH | FEED | PACK
        feeds = self.feeds if idle & FEED else self._feeds_in_the_way(instruction)
        if idle & HASH and self.absorbing:
            return self._overtakes() or "the hash engine is busy"
        if busy := [feed for feed in feeds if feed]:
            return self._feed_stuck(busy[0]) or "the feed engine is busy"
        if idle & FEED and self.products:
            return self._result_waits()
        return self._pack_busy() if idle & PACK else ""

    def issue(self, instruction: Instruction) -> None:
        if instruction.mnemonic in ABSORBS:
            self.absorbing = instruction
        elif instruction.engine == FEED:
            self._feed_for(instruction).append(instruction)
        elif instruction.engine == PACK and instruction.mnemonic not in MOVES:
            self.packing, self.packed = instruction, 0


def find(
    program: list[Instruction], config: Coprocessor, params: ParameterSet, *, eager: bool
) -> tuple[Instruction, str] | None:
    """The instruction that never issues, and why. Every squeeze must follow a whole message."""
    machine = Machine(config, params)
    for instruction in program:
        while eager and machine.step():
            pass
        while cause := machine.obstacle(instruction):
            if not machine.step():
                return instruction, cause
        if instruction.mnemonic == "end":
            break
        machine.issue(instruction)
    return None
