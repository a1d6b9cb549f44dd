/* The variables that lead a build to the directory's tools. */
#include "cmdline/trial.h"
#include "passes/python.h"
#include "probe/repeated_warnings.h"
#include "resolve/libc.h"
#include "toolkit/build_environment.h"
#include "toolkit/directory.h"

#define SITE_FILE "libexec/config.site"

static void set(struct strings *settings, const char *names, const char *value)
{
    if (value)
        strings_extend(settings, strings_wrapped("", strings_split(names, " "), format("=%s", value)));
}

static const char *as_variable(const char *name)
{
    UT_string *text = buffer_new();
    for (const char *c = name; *c; c++)
        buffer_add_char(text, (char)(*c == '-' ? '_' : *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c));
    return utstring_body(text);
}

struct strings build_variables(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    int gpu = directory->target->gpu.number;
    struct strings settings = {0};
    set(&settings, "CUDA_HOME CUDA_PATH CUDA_ROOT CUDAPATH CUDA_DIR CUDA_INSTALL_PATH", directory->path);
    set(&settings, "NVCC CUDACXX CUDA_NVCC_EXECUTABLE PYTORCH_NVCC", directory->nvcc);
    set(&settings, "CMAKE_TOOLCHAIN_FILE", format("%s/toolchain.cmake", directory->path));
    set(&settings, "CC", directory->c);
    set(&settings, "CXX", directory->cxx);
    set(&settings, "FC", directory->fortran);
    set(&settings, "PKG_CONFIG_LIBDIR",
        context->is_cross ? strings_join(directory->package_directories, ":") : NULL);
    set(&settings, "PKG_CONFIG_SYSROOT_DIR", uses_sysroot_libc(context) ? directory->root : NULL);
    set(&settings, "PKG_CONFIG", directory->pkg_config);
    EACH_STRING (name, STRINGS("ar", "ranlib", "strip", "nm", "objcopy", "objdump"))
        set(&settings, as_variable(name), table_get(directory->binutils, name));
    set(&settings, "TORCH_CUDA_ARCH_LIST", gpu ? format("%d.%d", gpu / 10, gpu % 10) : NULL);
    set(&settings, "CUDA_COMPUTE_CAP", gpu ? format("%d", gpu) : NULL);
    return settings;
}

/* CC="ccache clang" stays that, with our front in the place of clang. Null if it names no such compiler. */
static const char *through_fronts(const struct toolkit_directory *directory, const char *command)
{
    struct strings words = {0};
    bool has_front = false;
    EACH_STRING (word, strings_split(command, " ")) {
        const char *front = format("%s/" EXEC_FOLDER "/%s", directory->path, base_name(word));
        bool is_compiler = !has_front && *word != '-' && is_program(front);
        has_front |= is_compiler;
        strings_add(&words, is_compiler ? format("%s%s", directory->path,
                                                 real_path(front) + strlen(real_path(directory->path)))
                                        : word);
    }
    return has_front ? strings_join(words, " ") : NULL;
}

/* One of build_variables(), given what the user has set. */
static const char *with_users_choice(const struct toolkit_directory *directory, const char *setting)
{
    const char *name = slice(setting, strcspn(setting, "="));
    const char *given = environment(name);
    /* Our cmake combines that file with ours. */
    if (given && equal(name, "CMAKE_TOOLCHAIN_FILE") &&
        !is_file(format("%s/" CHOICES_FILE, directory_of(given))))
        return NULL;
    if (!given || !is_one_of(name, "CC CXX FC"))
        return setting;
    const char *kept = through_fronts(directory, given);
    if (!kept)
        warn("%s=%s is replaced with the compiler for %s"
             "\n  fix: choose another with -ccbin before --cross-exec",
             name, given, directory->target->name);
    return kept ? format("%s=%s", name, kept) : setting;
}

static void set_unless_given(struct strings *settings, const char *name, const char *value)
{
    set(settings, name, environment(name) ? NULL : value);
}

/* For a tool whose cache knows neither our rules nor the sysroot's headers, but does know the flags. */
static const char *stamp_flag(const struct toolkit_directory *directory)
{
    return format("-DNVCC_CROSS_STAMP_%s", directory->stamp);
}

/* Not a cache's link of that name, which would look on PATH again, and find the target's. */
static const char *native_program(const char *name)
{
    EACH_STRING (path, strings_wrapped("", program_directories(), format("/%s", name)))
        if (is_program(path) && !is_one_of(base_name(real_path(path)), "ccache sccache distcc icecc"))
            return absolute_path(path);
    return NULL;
}

/* The user's own choice stays, but a plain name would now mean the target's. */
static void set_native(struct strings *settings, const char *names, const char *fallback)
{
    EACH_STRING (name, strings_split(names, " ")) {
        struct strings words = {0};
        EACH_STRING (word, strings_split(environment(name), " "))
            strings_add(&words, !strchr(word, '/') && native_program(word) ? native_program(word) : word);
        set(settings, name, words.count ? strings_join(words, " ") : fallback);
    }
}

const char *cargo_variable(const char *triple, const char *key)
{
    return format("CARGO_TARGET_%s_%s", as_variable(triple), key);
}

static const char *rust_triple(struct platform platform)
{
    const char *cpu = platform.cpu->machine == EM_ARM     ? "armv7"
                      : platform.cpu->machine == EM_PPC64 ? "powerpc64le"
                      : platform.cpu->machine == EM_RISCV ? "riscv64gc"
                                                          : platform.cpu->name;
    bool is_arm = platform.cpu->machine == EM_ARM;
    if (platform.os == OS_ANDROID)
        return format("%s-linux-android%s", cpu, is_arm ? "eabi" : "");
    if (platform.os == OS_QNX)
        return format("%s-unknown-nto-qnx710", cpu);
    return format("%s-unknown-linux-%s%s", cpu, platform.os == OS_MUSL ? "musl" : "gnu",
                  !is_arm                  ? ""
                  : platform.is_soft_float ? "eabi"
                                           : "eabihf");
}

static void set_for_cargo(struct strings *settings, const struct toolkit_directory *directory)
{
    const char *triple = rust_triple(directory->target->platform);
    const char *own = rust_triple(build_platform());
    set(settings, "CARGO_BUILD_TARGET", triple);
    set(settings, cargo_variable(triple, "LINKER"), directory->c);
    set_unless_given(settings, cargo_variable(triple, "RUNNER"), directory->emulator);
    EACH_STRING (name, STRINGS("CC", "CXX")) {
        const char *kept = through_fronts(directory, environment(name));
        const char *compiler = kept ? kept : equal(name, "CC") ? directory->c : directory->cxx;
        set_unless_given(settings, format("%s_%s", name, replace_all(triple, "-", "_")),
                         format("%s %s", compiler, stamp_flag(directory)));
    }
    set(settings, "PKG_CONFIG_ALLOW_CROSS", "1");
    if (!equal(own, triple))
        set_native(settings, cargo_variable(own, "LINKER"),
                   format("%s/" NATIVE_FOLDER "/cc", directory->path));
}

static void set_for_go(struct strings *settings, const struct toolkit_directory *directory)
{
    struct platform platform = directory->target->platform;
    set(settings, "GOOS", platform.os == OS_ANDROID ? "android" : platform.os == OS_QNX ? "qnx" : "linux");
    set(settings, "GOARCH", platform.cpu->go);
    set_unless_given(settings, "GOARM", platform.cpu->machine == EM_ARM ? "7" : NULL);
    /* It is on by default on the board, and off in a cross build. */
    set_unless_given(settings, "CGO_ENABLED", "1");
    set(settings, "CGO_CPPFLAGS",
        strings_join(STRINGS(environment("CGO_CPPFLAGS"), stamp_flag(directory)), " "));
}

static void set_for_dpkg(struct strings *settings, const struct target *target)
{
    set(settings, "DEB_HOST_ARCH", platform_debian_name(target->platform));
    set(settings, "DEB_HOST_GNU_TYPE", target->triple);
    set(settings, "DEB_HOST_MULTIARCH", platform_multiarch(target->platform));
}

/* python/sitecustomize.py reads these, in each interpreter that starts. The standard variables would also
   reach an installer that ignores that file, and make it install the target's packages here. */
static void set_for_python(struct strings *settings, const struct toolkit_directory *directory)
{
    set(settings, "NVCC_CROSS_CPU", directory->target->platform.cpu->name);
    set(settings, "NVCC_CROSS_MODULE_ENDING", python_module_ending(directory->context));
    set(settings, "NVCC_CROSS_PYTHON_HEADERS",
        python_headers(directory->context, targets_python(directory->context)));
    set(settings, "NVCC_CROSS_STAMP", directory->stamp);
    set(settings, "NVCC_CROSS_WHEEL_CHECK", format("%s/" WHEEL_CHECK, directory->path));
    set(settings, "PYTHONPATH",
        strings_join(STRINGS(shipped_path(PYTHON_SUPPORT), environment("PYTHONPATH")), ":"));
}

struct strings exec_variables(const struct toolkit_directory *directory)
{
    const struct target *target = directory->target;
    struct strings settings = {0};
    EACH_STRING (setting, build_variables(directory))
        strings_add(&settings, with_users_choice(directory, setting));
    set(&settings, "PATH",
        format("%s/" EXEC_FOLDER ":%s", directory->path, strings_join(program_directories(), ":")));
    if (!directory->context->is_cross)
        return settings;
    set_native(&settings, "CC_FOR_BUILD BUILD_CC HOST_CC HOSTCC",
               format("%s/" NATIVE_FOLDER "/cc", directory->path));
    set_native(&settings, "CXX_FOR_BUILD BUILD_CXX HOST_CXX HOSTCXX",
               format("%s/" NATIVE_FOLDER "/c++", directory->path));
    set_native(&settings, "AR_FOR_BUILD HOST_AR", native_program("ar"));
    set(&settings, "CONFIG_SITE",
        strings_join(STRINGS(format("%s/" SITE_FILE, directory->path), environment("CONFIG_SITE")), " "));
    set(&settings, "MESON", format("%s/" EXEC_FOLDER "/meson", directory->path));
    set_for_cargo(&settings, directory);
    set_for_go(&settings, directory);
    if (platform_is_linux(target->platform)) {
        set_for_dpkg(&settings, target);
        set_for_python(&settings, directory);
    }
    return settings;
}

static const char *export_line(const char *setting)
{
    return format("export %.*s=%s\n", (int)strcspn(setting, "="), setting,
                  shell_quoted(after_marker(setting, "=")));
}

/* Read by every configure script of autoconf, in place of --host and --build. */
static const char *site_file(const struct toolkit_directory *directory)
{
    return format(NOTICE "build_alias=${build_alias:-%s}\n"
                         "host_alias=${host_alias:-%s}\n"
                         "test \"$host_alias\" = \"$build_alias\" || cross_compiling=yes\n"
                         "export " GIVEN_FLAGS_VARIABLE "=\"$CPPFLAGS $CFLAGS $CXXFLAGS $LDFLAGS\"\n"
                         "case $prefix in NONE | /usr | /usr/local) echo %s >&2 ;; esac\n",
                  build_triple(), directory->target->triple, shell_quoted("nvcc-cross: note: " INSTALL_NOTE));
}

void export_environment(struct tree *tree, struct toolkit_directory *directory)
{
    tree_add_text(tree, "env.sh",
                  format(NOTICE
                         "# bin/ stays off PATH: Meson would take its nvcc for the build machine's too.\n"
                         "[ -e %s ] || {\n    printf '%%s\\n' %s >&2\n    return 1\n}\n%s",
                         shell_quoted(identity_file(&directory->front)),
                         shell_quoted(format("nvcc-cross: error: %s", moved_message(&directory->front))),
                         strings_join(strings_mapped(build_variables(directory), export_line), "")));
    if (!directory->context->is_cross)
        return;
    tree_add_text(tree, SITE_FILE, site_file(directory));
    const char *path = shell_quoted(directory->path);
    tree_add_text(tree, EXEC_SCRIPT,
                  format(NOTICE ". %s/env.sh\nexport PATH=%s/" EXEC_FOLDER
                                ":\"$PATH\" CONFIG_SITE=%s/" SITE_FILE " " BUILD_VARIABLE
                                "=\"${" BUILD_VARIABLE ":-$$}\"\n",
                         path, path, path));
}
