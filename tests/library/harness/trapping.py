from functools import cache

import unicorn

from tests.library.harness.targets import probe
from tools.meter.machine import Machine


class Trapping(Machine):
    """Notes each unaligned access that the core would trap. The emulator lets most of them pass."""

    def __init__(self, core, program=None, *, strict=False):
        super().__init__(program or probe(core), core)
        self.traps, self._hooks, self._allows_single = [], [], core == "m4" and not strict

    def allocate(self, content, misalignment=0, **options):
        address = super().allocate(content, misalignment, **options)
        if misalignment:
            kinds = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            span = address, address + len(content) - 1
            self._hooks.append(self.emulator.hook_add(kinds, self._check, None, *span))
            self.emulator.ctl_flush_tb()
        return address

    def free_all(self):
        super().free_all()
        while self._hooks:
            self.emulator.hook_del(self._hooks.pop())

    @cache  # noqa: B019
    def _is_single(self, pc):
        return next(self.core.decode(self.read(pc, 4), pc)).kind in (
            "load",
            "store",
            "store_indexed",
        )

    def _check(self, emulator, _, address, size, *__):
        if address % min(size, 4):
            pc = emulator.reg_read(self.core.pc)
            if not (self._allows_single and self._is_single(pc)):
                self.traps.append(self.function_at(pc))
