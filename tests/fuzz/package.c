/* An input is a wheel, a .deb or a tar file. */
#include "harness/harness.h"

#include "verify/check/check.h"

#include <sys/mman.h>

static void read_package(void *path)
{
    struct target target = {.name = "board", .triple = "aarch64-linux-gnu"};
    target.platform = platform_of_triple(target.triple);
    struct context context = {.target = &target};
    for (enum package_kind kind = WHEEL; kind <= TAR; kind++) {
        struct entries entries = {.search = search_new(&context)};
        entries_of_package(&entries, path, kind);
        require(entries.all && entries.all->kind == kind, "the package itself has no entry");
        entries_connect(&entries);
        EACH (const struct entry, member, entries.all->next) {
            require(member->package, "%s is not known as a member", member->name);
            verdict_on(&context, member);
        }
    }
}

/* libarchive opens it by itself, and members are read through descriptors too. */
void fuzz(const struct input *input)
{
    int package = memfd_create("package", MFD_CLOEXEC);
    require(write(package, input->bytes, input->size) == (ssize_t)input->size, "cannot write the package");
    fake_files_allow("/proc/self/fd/");
    require_success(read_package, (void *)format("/proc/self/fd/%d", package));
    close(package);
}
