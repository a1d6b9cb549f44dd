/* An input is a sysroot's ld.so.conf, and from its first NUL on, a file in ld.so.conf.d. */
#include "harness/harness.h"

#include "probe/sysroot.h"

static char root[] = "/dev/shm/nvcc-cross-fuzz-XXXXXX";

static void remove_root(void)
{
    remove_tree(root);
}

static void put(const char *name, const char *bytes, size_t size)
{
    require(write_file(format("%s/%s", root, name), bytes, size, 0600), "cannot write %s", name);
}

void fuzz(const struct input *input)
{
    fake_files_allow("/dev/shm");
    if (ends_with(root, "XXXXXX")) {
        require(mkdtemp(root) && make_directories(format("%s/opt/lib", root), 0700), "cannot make %s", root);
        write_link(format("%s/opt/out", root), "/../../../../tmp");
        write_link(format("%s/opt/loop", root), "loop");
        atexit(remove_root);
    }
    size_t length = strlen(input->text);
    size_t rest = length + (length < input->size);
    put("etc/ld.so.conf", input->bytes, length);
    put("etc/ld.so.conf.d/a.conf", input->bytes + rest, input->size - rest);
    EACH_STRING (directory,
                 loader_directories(&(struct sysroot){.root = root}, platform_of_triple("aarch64-linux-gnu")))
        require(is_within(real_path(directory), root), "%s is outside the sysroot", directory);
}
