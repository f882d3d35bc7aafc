// A plugin for qemu-user that keeps `struct instruction_counts` in a file:
// qemu-aarch64 -plugin count-plugin.so,counts=FILE PROGRAM
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/cross/instruction_counts.h"

// Debian ships no header for QEMU's plugin API, so this is the part of it that is used.
struct qemu_plugin_tb;
enum { QEMU_PLUGIN_CB_NO_REGS };
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*callback)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block,
                                          void (*callback)(unsigned, void *), int flags,
                                          void *context);
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

static struct instruction_counts *counts;

static void block_runs(unsigned thread, void *length)
{
    if (thread == 0)
        counts->first_thread += (intptr_t)length;
    else
        counts->other_threads += (intptr_t)length;
}

static void block_is_translated(uint64_t id, struct qemu_plugin_tb *block)
{
    (void)id;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void *length = (void *)qemu_plugin_tb_n_insns(block);
    qemu_plugin_register_vcpu_tb_exec_cb(block, block_runs, QEMU_PLUGIN_CB_NO_REGS, length);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info;
    if (argc != 1 || strncmp(argv[0], "counts=", strlen("counts=")) != 0) {
        fputs("The plugin takes one argument, counts=FILE\n", stderr);
        return -1;
    }
    const char *path = argv[0] + strlen("counts=");
    const int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0644);
    if (file < 0 || ftruncate(file, sizeof *counts) < 0 ||
        (counts = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
            MAP_FAILED) {
        perror(path);
        return -1;
    }
    close(file);
    qemu_plugin_register_vcpu_tb_trans_cb(id, block_is_translated);
    return 0;
}
