/* The C and C++ compilers and the binutils, and the folder that --cross-exec puts on PATH. */
#include "passes/passes.h"
#include "run/emulator.h"
#include "toolkit/directory.h"

#define BINUTILS "ar ranlib strip nm objcopy objdump readelf size strings addr2line as ld ld.bfd ld.gold"

const char *add_front(struct tree *tree, const struct toolkit_directory *directory, const char *name,
                      const char *job, struct strings words)
{
    struct front front = directory->front;
    front.job = job;
    front.words = words;
    tree_add_script(tree, name, front_text(&front));
    return format("%s/%s", directory->path, name);
}

/* The programs of that name, and with a version after it, as far as this machine has them. */
static struct strings installed_versions(const char *name)
{
    struct strings paths = STRINGS(find_program(name));
    EACH_STRING (place, program_directories())
        strings_extend(&paths,
                       strings_mapped(paths_matching(place, format("%s-[0-9]*", name)), absolute_path));
    return paths;
}

/* So that a build which runs one of them by name gets that very program, through us. */
static void add_fronts_for(struct tree *tree, const struct toolkit_directory *directory, const char *job,
                           struct strings programs)
{
    if (directory->context->is_cross)
        EACH_STRING (program, programs)
            add_front(tree, directory, format(EXEC_FOLDER "/%s", base_name(program)), job, STRINGS(program));
}

static const char *add_compiler(struct tree *tree, const struct toolkit_directory *directory, const char *job,
                                const char *gcc, const char *clang)
{
    const char *triple = directory->target->triple;
    /* These name no compiler for the target in particular. */
    struct strings names = STRINGS(job, gcc);
    if (directory->context->is_cross) {
        APPEND(&names, format("%s-%s", triple, gcc), format("%s-%s", triple, job));
        strings_extend(&names, strings_mapped(installed_versions(gcc), base_name));
    }
    EACH_STRING (name, names)
        tree_add_link(tree, format(EXEC_FOLDER "/%s", name), format("../bin/%s", job));
    add_fronts_for(tree, directory, job, installed_versions(format("%s-%s", triple, gcc)));
    add_fronts_for(tree, directory, job, installed_versions(clang));
    return add_front(tree, directory, format("bin/%s", job), job, NO_STRINGS);
}

/* If only this machine has one, a build that needs the target's is told what to install. */
static void add_fortran(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    const char *name =
        target_is_foreign(context->target) ? format("%s-gfortran", context->target->triple) : "gfortran";
    struct strings own = installed_versions(name);
    struct strings native = installed_versions("gfortran");
    if (!context->is_cross || (!own.count && !native.count))
        return;
    directory->fortran =
        add_front(tree, directory, "bin/gfortran", "fortran", STRINGS(own.count ? own.at[0] : name));
    add_fronts_for(tree, directory, "fortran", own);
    EACH_STRING (program, strings_concat(native, STRINGS("gfortran", "f95", "f77", name)))
        tree_add_link(tree, format(EXEC_FOLDER "/%s", base_name(program)), "../bin/gfortran");
}

/* What the names of the target's binutils start with, directory and all; null if it has none. */
static const char *binutils_prefix(const struct context *context)
{
    const char *ar = compiler_program(context->linker, "ar");
    /* A clang that has none for the target names this machine's, and may come with LLVM's, as the NDK
       does. */
    const char *own = find_program("ar");
    bool is_missing = !ar || (own && target_is_foreign(context->target) && same_file(ar, own));
    const char *llvm = is_missing ? compiler_program(context->linker, "llvm-ar") : NULL;
    ar = llvm ? llvm : ar;
    if (!ar)
        return NULL;
    ar = ends_with(real_path(ar), "-ar") ? real_path(ar)
                                         : format("%s/%s", real_path(directory_of(ar)), base_name(ar));
    return slice(ar, strlen(ar) - strlen("ar"));
}

static void add_binary_tool(struct tree *tree, struct toolkit_directory *directory, const char *name,
                            const char *program)
{
    if (!is_program(program))
        return;
    bool is_linker = starts_with(name, "ld");
    if (directory->context->is_cross) {
        const char *front = add_front(tree, directory, format(EXEC_FOLDER "/%s", name),
                                      is_linker ? "ld" : "binary-tool", STRINGS(program));
        /* Its links are checked under every name. */
        if (is_linker) {
            add_front(tree, directory, format(EXEC_FOLDER "/%s-%s", directory->target->triple, name), "ld",
                      STRINGS(program));
            program = front;
        }
    }
    table_add(&directory->binutils, name, (void *)program);
}

static void add_binutils(struct tree *tree, struct toolkit_directory *directory)
{
    const char *prefix = binutils_prefix(directory->context);
    if (prefix)
        EACH_STRING (name, strings_split(BINUTILS, " "))
            if (!ends_with(prefix, "llvm-") || !is_one_of(name, "as ld*")) /* llvm-as reads no assembly */
                add_binary_tool(tree, directory, name, format("%s%s", prefix, name));
    /* The first three know the compiler's LTO plugin. */
    const char *gcc = compiler_driver(directory->context->linker->path, false);
    if (strstr(base_name(gcc), "gcc"))
        EACH_STRING (name, STRINGS("gcc-ar", "gcc-ranlib", "gcc-nm", "cpp"))
            add_binary_tool(tree, directory, name,
                            format("%s/%s", directory_of(gcc), replace_all(base_name(gcc), "gcc", name)));
}

static void add_tools_for_builds(struct tree *tree, const struct toolkit_directory *directory)
{
    EACH_STRING (name, STRINGS("cc", "c++"))
        add_front(tree, directory, format(NATIVE_FOLDER "/%s", name), "native", NO_STRINGS);
    EACH_STRING (name, STRINGS("cargo", "uv", "uvx", "conan"))
        if (find_program(name))
            add_front(tree, directory, format(EXEC_FOLDER "/%s", name), name, NO_STRINGS);
    add_front(tree, directory, WHEEL_CHECK, "check-wheel", NO_STRINGS);
    EACH_STRING (name, strings_split(OTHER_LINKERS, " "))
        tree_add_tree(tree, format(LINKERS_FOLDER "/%s", name), linker_tree(name));
}

void export_programs(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    directory->c = add_compiler(tree, directory, "cc", "gcc", "clang");
    directory->cxx = add_compiler(tree, directory, "c++", "g++", "clang++");
    add_binutils(tree, directory);
    add_fortran(tree, directory);
    if (context->is_cross)
        add_tools_for_builds(tree, directory);
    const char *pkg_config = uses_sysroot_libc(context) ? find_program("pkg-config") : NULL;
    if (pkg_config)
        directory->pkg_config = add_front(tree, directory, EXEC_FOLDER "/pkg-config", "pkg-config",
                                          STRINGS(pkg_config, directory->root));
    /* A sibling of bin, so that a build which looks for the toolkit above `which nvcc` finds it. */
    EACH_STRING (name, STRINGS("nvcc", "nvlink", "cuobjdump", "bin2c", "fatbinary", "ptxas"))
        if (equal(name, "nvcc") || toolkit_tool(context->toolkit, name))
            tree_add_link(tree, format(EXEC_FOLDER "/%s", name), format("../bin/%s", name));
}

/* How CMake, Meson, Cargo and Go run the target's programs on this machine. */
void export_emulator(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    tree_add_tree(tree, STAND_INS_FOLDER, stand_ins_tree(context));
    struct strings words = directory->emulation =
        emulator_words(context, paths_under(directory->path, STRINGS("lib64", STAND_INS_FOLDER)));
    directory->root = uses_sysroot_libc(context) ? context->sysroot->root : compilers_libc_root(context);
    directory->emulator = words.count || (context->is_cross && context->settings.on)
                              ? add_front(tree, directory, "libexec/run", "emulator", words)
                              : NULL;
    /* go run and go test look for this name on PATH. */
    const char *for_go = format("go_linux_%s_exec", context->target->platform.cpu->go);
    if (directory->emulator && !find_program(for_go))
        tree_add_link(tree, format(EXEC_FOLDER "/%s", for_go), "../libexec/run");
}
