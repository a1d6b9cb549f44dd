#include "base/paths.h"
#include "context/libc.h"
#include "export/directory.h"

static void meson_set(UT_string *text, const char *name, struct strings values)
{
    if (values.count)
        buffer_add(text, format("%s = ['%s']\n", name, strings_join(values, "', '")));
}

const char *meson_file(const struct toolkit_directory *directory)
{
    static const char *const systems[] = {
        [OS_GLIBC] = "linux", [OS_MUSL] = "linux", [OS_ANDROID] = "android", [OS_QNX] = "qnx"};
    const struct cpu *cpu = directory->target->platform.cpu;
    UT_string *text = buffer_new();
    buffer_add(text, NOTICE "[binaries]\n");
    meson_set(text, "c", STRINGS(directory->c));
    meson_set(text, "cpp", STRINGS(directory->cxx));
    meson_set(text, "cuda", STRINGS(directory->nvcc));
    meson_set(text, "ar", STRINGS(directory->ar));
    meson_set(text, "pkgconfig", STRINGS(find_program("pkg-config")));
    meson_set(text, "strip", STRINGS(directory->strip));
    /* Given one, Meson runs a trial program that it links with the static runtime. */
    if (directory->has_static_runtime)
        meson_set(text, "exe_wrapper", directory->emulator);
    if (directory->context->is_cross) {
        buffer_add(text, "\n[properties]\n");
        meson_set(text, "pkg_config_libdir", directory->package_directories);
    }
    if (uses_sysroot_libc(directory->context))
        buffer_add(text, format("sys_root = '%s'\n", directory->root));
    buffer_add(text, "\n[built-in options]\n");
    meson_set(text, "c_link_args", directory->link_flags);
    meson_set(text, "cpp_link_args", directory->link_flags);
    if (directory->context->is_cross)
        buffer_add(
            text,
            format("\n[host_machine]\nsystem = '%s'\ncpu_family = '%s'\ncpu = '%s'\nendian = 'little'\n",
                   systems[directory->target->platform.os], cpu->meson, cpu->name));
    return utstring_body(text);
}
