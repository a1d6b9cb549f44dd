/* A plug-in for qemu that hands an aarch64 program's CUDA calls to this machine's runtime, and so to its GPU.
   qemu shares one address space with its guest, and both CPUs pass integers and pointers alike. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { FORWARD = 4096 }; /* the number of a system call that Linux does not have */
#define FOUR(words, first) words[first], words[(first) + 1], words[(first) + 2], words[(first) + 3]

/* Debian has no package with qemu's header. */
typedef void on_system_call(uint64_t id, unsigned cpu, int64_t number, const char *name, uint64_t *registers,
                            const uint64_t *stack);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, on_system_call *callback);
int qemu_plugin_version = 1;

static void *runtime;

static void forward(uint64_t id, unsigned cpu, int64_t number, const char *name, uint64_t *registers,
                    const uint64_t *stack)
{
    (void)id, (void)cpu;
    if (number != FORWARD)
        return;
    uint64_t (*function)(uint64_t, ...) = NULL;
    *(void **)&function = dlsym(runtime, name);
    registers[0] = function(FOUR(registers, 0), FOUR(registers, 4), FOUR(stack, 0), FOUR(stack, 4),
                            FOUR(stack, 8), FOUR(stack, 12));
    fflush(stdout); /* which has what kernels print */
}

int qemu_plugin_install(uint64_t id)
{
    runtime = dlopen(getenv("RIG_RUNTIME"), RTLD_NOW);
    qemu_plugin_register_vcpu_syscall_cb(id, forward);
    return runtime == NULL;
}
