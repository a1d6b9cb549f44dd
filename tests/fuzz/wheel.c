/* An input is a wheel. */
#include "harness/harness.h"

#include "verify/check/check.h"

#include <sys/mman.h>

static void read_wheel(void *path)
{
    struct entry *entries = NULL;
    entries_of_wheel(&entries, path, platform_of_triple("aarch64-linux-gnu").cpu);
    require(entries && !entries->object, "the wheel itself has no entry");
    EACH (const struct entry, member, entries)
        if (member != entries)
            require(member->object && member->provenance.wheel, "%s is not known as a member", member->name);
}

/* minizip opens it by itself, and members are read through descriptors too. */
void fuzz(const struct input *input)
{
    int wheel = memfd_create("wheel", MFD_CLOEXEC);
    require(write(wheel, input->bytes, input->size) == (ssize_t)input->size, "cannot write the wheel");
    fake_files_allow("/proc/self/fd/");
    require_success(read_wheel, (void *)format("/proc/self/fd/%d", wheel));
    close(wheel);
}
