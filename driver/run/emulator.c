#include "run/emulator.h"

#include "binary/binary.h"
#include "probe/cache.h"
#include "probe/sysroot.h"
#include "resolve/libc.h"
#include "target/emulation.h"

const char *static_qemu(const struct cpu *cpu)
{
    /* From Debian 13, the plain one is static too. */
    EACH_STRING (path, STRINGS(find_program(format("%s-static", cpu->qemu)), find_program(cpu->qemu)))
        if (binary_cpu(path) && !object_read(path, READ_HEADERS)->loader)
            return path;
    return NULL;
}

static bool is_loaders_answer(const char *text)
{
    return strstr(text, "missing program name") || strstr(text, "Usage: ld.so");
}

struct strings qemu_cpu_options(const char *qemu, const struct target *target, const char *root)
{
    const struct cpu_model *model = target_is_foreign(target) ? cpu_model_of(target) : NULL;
    const char *loader = platform_loader(target->platform);
    if (!model || !loader)
        return NO_STRINGS;
    const char *key = format("qemu's CPU\n%s\n%s", qemu ? qemu : "", strings_join(model->qemu, " "));
    const char *chosen = qemu ? cache_get_text(key) : NULL;
    /* It reads the option only once it has opened a program. The loader alone complains that it has none. */
    EACH_STRING (name, model->qemu) {
        struct strings trial =
            STRINGS("/usr/bin/env", "-i", format("QEMU_CPU=%s", name), qemu, sysroot_resolve(root, loader));
        if (!chosen && is_loaders_answer(command_capture(trial, "", PROBE_SECONDS).text))
            chosen = name;
    }
    if (chosen && qemu && !cache_get_text(key))
        cache_put_text(key, chosen, STRINGS(qemu));
    return chosen ? STRINGS("-cpu", chosen) : NO_STRINGS;
}

/* The directory of one of the compiler's own libraries, or "". */
static const char *own_library_directory(const struct context *context, const char *name)
{
    const char *path = compiler_file(context->linker, NO_STRINGS, name);
    return path ? directory_of(real_path(path)) : "";
}

const char *compilers_libc_root(const struct context *context)
{
    const char *directory = own_library_directory(context, "libc.so");
    if (ends_with(directory, "/sysroot/usr/lib64"))
        return directory_of(directory_of(directory));
    return ends_with(directory, "/lib") ? directory_of(directory) : NULL;
}

struct strings emulator_words(const struct context *context, struct strings libraries)
{
    struct platform platform = context->target->platform;
    const char *qemu = platform.cpu == build_platform().cpu ? NO_QEMU : find_program(platform.cpu->qemu);
    qemu = qemu ? qemu : find_program(format("%s-static", platform.cpu->qemu));
    if (!qemu || !context->is_cross || platform.os != OS_GLIBC)
        return NO_STRINGS;
    /* The compiler's libstdc++ runs only with the compiler's libc. */
    bool runs_sysroot = has_system_sysroot(context);
    if (!runs_sysroot && equal(qemu, NO_QEMU))
        return STRINGS(qemu, "-E", format("LD_LIBRARY_PATH=%s", strings_join(libraries, ":")));
    const char *root = runs_sysroot ? context->sysroot->root : compilers_libc_root(context);
    const char *cxx = runs_sysroot ? "" : own_library_directory(context, "libstdc++.so.6");
    if (runs_sysroot)
        strings_extend(&libraries, strings_concat(sysroot_link_directories(context),
                                                  sysroot_loader_directories(context)));
    else if (*cxx && root && !is_within(cxx, root))
        strings_add(&libraries, cxx);
    struct strings words =
        strings_concat(STRINGS(qemu), qemu_cpu_options(qemu, context->target, root ? root : ""));
    APPEND(&words, "-L", root ? root : "/", "-E", format("LD_LIBRARY_PATH=%s", strings_join(libraries, ":")));
    return words;
}

/* The target's goes behind the user's. qemu would split its option at commas, so it is passed on in the
   environment. */
static const char *library_path(struct strings words)
{
    struct strings folders = STRINGS(environment("LD_LIBRARY_PATH"), after_marker(strings_last(words), "="));
    return format("LD_LIBRARY_PATH=%s", strings_join(folders, ":"));
}

/* The sysroot's libraries go only with its loader, so they stay out of the environment of the program's
 * children. */
static _Noreturn void become_native(struct strings words, const char *program, struct strings argv)
{
    const char *root = option_value(words, NULL, "-L");
    const char *loader = object_read(program, READ_HEADERS)->loader;
    const char *folders = after_marker(library_path(words), "=");
    if (root && loader)
        command_exec(&(struct command){
            .argv = strings_concat(STRINGS(sysroot_resolve(root, loader), "--library-path", folders, program),
                                   strings_after(argv, 1))});
    if (!root && *folders)
        setenv("LD_LIBRARY_PATH", folders, 1);
    command_exec_as(program, argv);
}

void become_emulated(struct strings words, const char *program, struct strings argv)
{
    if (equal(words.at[0], NO_QEMU))
        become_native(words, program, argv);
    struct strings command =
        STRINGS(require_program(words.at[0], "qemu-user", "running the target's programs"));
    strings_extend(&command, strings_of(words.at + 1, words.count - 3));
    APPEND(&command, "-0", argv.at[0], "--", program);
    command_exec(
        &(struct command){strings_concat(command, strings_after(argv, 1)), STRINGS(library_path(words))});
}

struct strings binfmt_variables(struct strings words, struct platform platform)
{
    const char *root = option_value(words, NULL, "-L");
    const char *cpu = option_value(words, NULL, "-cpu");
    const char *loader = root ? sysroot_resolve(root, platform_loader(platform)) : NULL;
    if (!loader || !is_loaders_answer(command_capture(STRINGS(loader), "", PROBE_SECONDS).text))
        return NO_STRINGS;
    /* This machine's programs pass over libraries of another CPU. */
    return STRINGS(environment("QEMU_LD_PREFIX") ? NULL : format("QEMU_LD_PREFIX=%s", root),
                   cpu && !environment("QEMU_CPU") ? format("QEMU_CPU=%s", cpu) : NULL, library_path(words));
}
