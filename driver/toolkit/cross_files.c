/* The files that describe the target to Meson and to Conan. */
#include "resolve/libc.h"
#include "toolkit/directory.h"

static void meson_set(UT_string *text, const char *name, struct strings values)
{
    if (values.count)
        buffer_add(text, format("%s = ['%s']\n", name, strings_join(values, "', '")));
}

static const char *cross_file(const struct toolkit_directory *directory, const char *nvcc)
{
    static const char *const systems[] = {
        [OS_GLIBC] = "linux", [OS_MUSL] = "linux", [OS_ANDROID] = "android", [OS_QNX] = "qnx"};
    const struct cpu *cpu = directory->target->platform.cpu;
    UT_string *text = buffer_new();
    buffer_add(text, NOTICE "[binaries]\n");
    meson_set(text, "c", STRINGS(directory->c));
    meson_set(text, "cpp", STRINGS(directory->cxx));
    meson_set(text, "cuda", STRINGS(nvcc));
    meson_set(text, "fortran", STRINGS(directory->fortran));
    EACH_STRING (name, STRINGS("ar", "strip", "objcopy"))
        meson_set(text, name, STRINGS(table_get(directory->binutils, name)));
    /* Meson reads the first from 1.3, and the second before. */
    EACH_STRING (name, STRINGS("pkg-config", "pkgconfig"))
        meson_set(text, name,
                  STRINGS(directory->pkg_config ? directory->pkg_config : find_program("pkg-config")));
    meson_set(text, "exe_wrapper", STRINGS(directory->emulator));
    if (!directory->context->is_cross)
        return utstring_body(text);
    buffer_add(text, "\n[properties]\n");
    meson_set(text, "pkg_config_libdir", directory->package_directories);
    if (uses_sysroot_libc(directory->context))
        buffer_add(text, format("sys_root = '%s'\n", directory->root));
    buffer_add(text,
               format("\n[host_machine]\nsystem = '%s'\ncpu_family = '%s'\ncpu = '%s'\nendian = 'little'\n",
                      systems[directory->target->platform.os], cpu->meson, cpu->name));
    return utstring_body(text);
}

void export_meson(struct tree *tree, struct toolkit_directory *directory)
{
    const char *nvcc = add_front(tree, directory, "libexec/meson/nvcc", "nvcc-for-meson", NO_STRINGS);
    tree_add_text(tree, "meson.ini", cross_file(directory, nvcc));
    if (!directory->context->is_cross)
        return;
    /* Meson would take the first nvcc on PATH for this machine too. It reads CC_FOR_BUILD for the others. */
    UT_string *native = buffer_new();
    buffer_add(native, NOTICE "[binaries]\n");
    meson_set(native, "cuda",
              STRINGS(own_path(), format("--cross-cuda=%s", directory->context->toolkit->nvcc)));
    tree_add_text(tree, MESON_NATIVE_FILE, utstring_body(native));
    add_front(tree, directory, EXEC_FOLDER "/meson", "meson", NO_STRINGS);
}

/* conan.profile: what is added to the user's host profile, so that packages are built and filed for the
   target. */
void export_conan(struct tree *tree, struct toolkit_directory *directory)
{
    if (!directory->context->is_cross)
        return;
    /* Two boards with one CPU differ in their GPU and their libc, so the stamp is a part of each package's
       ID. */
    tree_add_text(tree, CONAN_PROFILE,
                  format(NOTICE "[settings]\narch=%s\n\n"
                                "[conf]\ntools.cmake.cmaketoolchain:user_toolchain+=['%s/toolchain.cmake']\n"
                                "user.nvcc_cross:target=%s-%s\n"
                                "tools.info.package_id:confs+=['user.nvcc_cross:target']\n\n"
                                "[buildenv]\n%s\nPATH=+(path)%s/" EXEC_FOLDER "\n",
                         directory->target->platform.cpu->conan, directory->path, directory->target->name,
                         directory->stamp, strings_join(build_variables(directory), "\n"), directory->path));
}
