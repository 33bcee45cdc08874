/* A plugin for QEMU that does what tracer.c does for Unicorn. Whenever agent.c enters or comes back
 * to call_below_pad, it logs the two digests: after a call, the last line is that call's. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "fold.h"

/* What we use of the interface of QEMU 7 and 8, whose header Debian does not ship. */
const int qemu_plugin_version = 1;
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*hook)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*hook)(unsigned, void *), int needs,
                                          void *argument);
void qemu_plugin_register_vcpu_mem_cb(void *instruction,
                                      void (*hook)(unsigned, uint32_t, uint64_t, void *), int needs,
                                      int accesses, void *argument);
uint64_t qemu_plugin_tb_vaddr(const void *block);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
const char *qemu_plugin_insn_symbol(const void *instruction);
void qemu_plugin_outs(const char *text);

static uint64_t branches, addresses;

static void on_block(unsigned cpu, void *address) {
    (void)cpu;
    fold(&branches, (uintptr_t)address, 0);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *unused) {
    (void)cpu;
    (void)unused;
    fold(&addresses, address, kind);
}

static void on_caller(unsigned cpu, void *unused) {
    char line[48];

    (void)cpu;
    (void)unused;
    if (branches) {
        (void)snprintf(line, sizeof line, "%" PRIu64 " %" PRIu64 "\n", branches, addresses);
        qemu_plugin_outs(line);
    }
    branches = addresses = 0;
}

static void on_translation(uint64_t id, void *block) {
    const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));

    (void)id;
    if (function && strstr(function, "call_below_pad")) {
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_caller, NO_REGISTERS, NULL);
        return;
    }
    void *const address = (void *)qemu_plugin_tb_vaddr(block);
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, address);
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access, NO_REGISTERS,
                                         READS_AND_WRITES, NULL);
    }
}

int qemu_plugin_install(uint64_t id, const void *about, int argc, char **argv) {
    (void)about;
    (void)argc;
    (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
