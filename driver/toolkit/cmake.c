/* toolchain.cmake. Its logic is in build-support/cmake/, and its facts are here. */
#include "cmdline/trial.h"
#include "resolve/compiler_search.h"
#include "resolve/libc.h"
#include "toolkit/directory.h"

static const char *cmake_quoted(const char *text)
{
    return format("\"%s\"", escaped(text, "\\\"$"));
}

static const char *cmake_words(struct strings values)
{
    return strings_join(strings_mapped(values, cmake_quoted), " ");
}

static void cmake_set(UT_string *text, const char *name, struct strings values)
{
    if (values.count)
        buffer_add(text, format("set(%s %s)\n", name, cmake_words(values)));
}

static void cmake_append(UT_string *text, const char *name, struct strings values)
{
    buffer_add(text, format("list(APPEND %s %s)\n", name, cmake_words(values)));
}

/* In the cache, so that -D on the command line wins. */
static void cmake_default(UT_string *text, const char *name, const char *value)
{
    buffer_add(text,
               format("set(%s %s CACHE STRING \"Default from nvcc-cross\")\n", name, cmake_quoted(value)));
}

static const char *shipped_script(const char *name)
{
    return read_user_text(shipped_path(format("build-support/cmake/%s", name)), "installed file", MEBIBYTE);
}

/* A copy, since the directory must work with every later release. */
static void cmake_include(UT_string *text, struct tree *tree, const struct toolkit_directory *directory,
                          const char *name)
{
    tree_add_text(tree, format("libexec/%s", name), shipped_script(name));
    buffer_add(text, format("include(%s)\n", cmake_quoted(format("%s/libexec/%s", directory->path, name))));
}

static void add_system(UT_string *text, const struct toolkit_directory *directory)
{
    cmake_set(text, "CMAKE_SYSTEM_NAME", STRINGS(directory->target->platform.os == OS_QNX ? "QNX" : "Linux"));
    cmake_set(text, "CMAKE_SYSTEM_PROCESSOR", STRINGS(directory->target->platform.cpu->name));
}

static void add_search(UT_string *text, struct tree *tree, const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    buffer_add(text, "if(NOT DEFINED ENV{PKG_CONFIG_LIBDIR})\n  ");
    cmake_set(text, "ENV{PKG_CONFIG_LIBDIR}", STRINGS(strings_join(directory->package_directories, ":")));
    buffer_add(text, "endif()\n");
    if (uses_sysroot_libc(context)) {
        /* find_library would pass over a dangling libm.so, and take libm.a. */
        cmake_append(text, "CMAKE_LIBRARY_PATH", STRINGS(format("%s/" OVERLAY_FOLDER, directory->path)));
        cmake_append(text, "CMAKE_INCLUDE_PATH",
                     STRINGS(format("%s/" OVERLAY_FOLDER "/headers", directory->path)));
        buffer_add(text, format("nvcc_cross_replace(CMAKE_SYSROOT %s)\n", cmake_quoted(directory->root)));
        cmake_set(text, "ENV{PKG_CONFIG_SYSROOT_DIR}", STRINGS(directory->root));
        if (directory->pkg_config)
            cmake_default(text, "PKG_CONFIG_EXECUTABLE", directory->pkg_config);
    } else {
        const char *gcc = gcc_installation(context->linker);
        struct strings roots = STRINGS(directory->root, gcc ? real_path(gcc) : NULL);
        const char *multiarch = platform_multiarch(context->target->platform);
        if (context->target->platform.os == OS_GLIBC)
            APPEND(&roots, format("/usr/lib/%s", multiarch), format("/lib/%s", multiarch));
        cmake_set(text, "NVCC_CROSS_SYSTEM_ROOTS", roots);
        cmake_set(text, "NVCC_CROSS_BUILD_MULTIARCH", STRINGS(build_platform().cpu->multiarch));
    }
    add_front(tree, directory, "libexec/library-owners", "library-owners", NO_STRINGS);
    cmake_include(text, tree, directory, "search.cmake");
    cmake_include(text, tree, directory, "cuda-search.cmake");
}

static void add_platform(UT_string *text, struct tree *tree, const struct toolkit_directory *directory)
{
    struct platform platform = directory->target->platform;
    if (directory->emulator) {
        buffer_add(text, "if(NOT DEFINED CMAKE_CROSSCOMPILING_EMULATOR AND NOT DEFINED "
                         "ENV{CMAKE_CROSSCOMPILING_EMULATOR})\n  ");
        cmake_set(text, "CMAKE_CROSSCOMPILING_EMULATOR", STRINGS(directory->emulator));
        buffer_add(text, "endif()\n");
    }
    cmake_default(text, "CPACK_DEBIAN_PACKAGE_ARCHITECTURE", platform_debian_name(platform));
    cmake_default(text, "CPACK_RPM_PACKAGE_ARCHITECTURE", platform.cpu->rpm);
    /* rpmbuild would run /usr/bin/strip. */
    if (table_has(directory->binutils, "strip"))
        cmake_default(text, "CPACK_RPM_SPEC_MORE_DEFINE",
                      format("%%define __strip %s", (const char *)table_get(directory->binutils, "strip")));
    cmake_include(text, tree, directory, "install-guard.cmake");
    add_search(text, tree, directory);
    cmake_set(text, "NVCC_CROSS_EXEC_SCRIPT",
              STRINGS(shell_quoted(format("%s/" EXEC_SCRIPT, directory->path))));
    cmake_include(text, tree, directory, "external-projects.cmake");
    buffer_add(text, "\n# Keeps this machine's paths out of RUNPATH.\n");
    struct strings folders = STRINGS("lib64", "lib", "usr/local/cuda/lib64", OVERLAY_FOLDER);
    EACH_STRING (place, STRINGS("targets/", "usr/local/cuda/targets/"))
        strings_extend(&folders, strings_wrapped(place, directory->target_names, "/lib"));
    EACH_STRING (folder, paths_under(directory->path, folders))
        cmake_append(text, "CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES", with_stubs(STRINGS(folder)));
}

static void add_tools(UT_string *text, const struct toolkit_directory *directory)
{
    const char *const compilers[][3] = {
        {"C", "CC", directory->c},
        {"CXX", "CXX", directory->cxx},
        {"CUDA", "CUDACXX", directory->nvcc},
        {"Fortran", "FC", directory->fortran},
    };
    static const char *const binutils[][2] = {
        {"ar", "AR"},
        {"ranlib", "RANLIB"},
        {"strip", "STRIP"},
        {"nm", "NM"},
        {"objcopy", "OBJCOPY"},
        {"objdump", "OBJDUMP"},
        {"readelf", "READELF"},
        {"ld", "LINKER"},
        {"gcc-ar", "C_COMPILER_AR"},
        {"gcc-ar", "CXX_COMPILER_AR"},
        {"gcc-ranlib", "C_COMPILER_RANLIB"},
        {"gcc-ranlib", "CXX_COMPILER_RANLIB"},
    };
    for (size_t i = 0; i < COUNT(compilers); i++)
        if (compilers[i][2])
            buffer_add(text,
                       format("nvcc_cross_choose_compiler(%s)\n", cmake_words(strings_of(compilers[i], 3))));
    /* Beside a compiler named cc, CMake would take this machine's. */
    for (size_t i = 0; i < COUNT(binutils); i++)
        cmake_set(text, format("CMAKE_%s", binutils[i][1]),
                  STRINGS(table_get(directory->binutils, binutils[i][0])));
    const char *rules = cmake_quoted(format("%s/" CMAKE_RULES_FILE, directory->path));
    buffer_add(text, format("if(NOT CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA STREQUAL %s)\n"
                            "  set(NVCC_CROSS_OWN_CUDA_RULES \"${CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA}\")\n"
                            "  set(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA %s)\nendif()\n",
                            rules, rules));
}

static void add_cuda(UT_string *text, const struct toolkit_directory *directory)
{
    if (directory->target->gpu.number) {
        const char *gpu = after_marker(gpu_name(directory->target->gpu), "_");
        cmake_default(text, "CMAKE_CUDA_ARCHITECTURES", gpu);
        cmake_set(text, "CMAKE_CUDA_ARCHITECTURES_NATIVE", STRINGS(format("%s-real", gpu)));
    }
    if (!directory->has_static_runtime) {
        cmake_default(text, "CMAKE_CUDA_RUNTIME_LIBRARY", "Shared");
        buffer_add(
            text,
            "set(CUDA_USE_STATIC_CUDA_RUNTIME OFF CACHE BOOL \"The target has no static runtime here\")\n");
    }
    buffer_add(text, "\n# find_package(CUDAToolkit) and find_package(CUDA)\n");
    cmake_set(text, "CUDAToolkit_ROOT", STRINGS(directory->path));
    cmake_set(text, "CUDA_TOOLKIT_ROOT_DIR", STRINGS(directory->path));
    cmake_set(text, "CUDA_TOOLKIT_TARGET_DIR",
              STRINGS(format("%s/%s", directory->path, directory->target_folder)));
    cmake_set(text, "ENV{CUDA_NVCC_EXECUTABLE}", STRINGS(directory->nvcc));
}

/* CMake reads this after it has made its own choices for CUDA, which a toolchain file is too early to
   change. */
static const char *rules_file(const struct toolkit_directory *directory)
{
    UT_string *text = buffer_new();
    buffer_add(text, NOTICE "# CMake would link with the compiler that nvcc -v names.\n");
    cmake_set(text, "CMAKE_CUDA_HOST_LINK_LAUNCHER", STRINGS(directory->cxx));
    buffer_add(text, "# Editors read neither nvcc's options files nor its -isystem=.\n"
                     "set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES 0)\n"
                     "set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA \"-isystem \")\n"
                     "if(NVCC_CROSS_OWN_CUDA_RULES)\n  include(\"${NVCC_CROSS_OWN_CUDA_RULES}\")\nendif()\n");
    return utstring_body(text);
}

static const char *exec_file(const struct toolkit_directory *directory)
{
    const char *refusal =
        check_is_allowed(directory->context->settings.allow, CHECK_BUILD_TREE)
            ? "NOTICE \"nvcc-cross: warning: ${CMAKE_CACHEFILE_DIR} " OTHER_TOOLS "\""
            : format("FATAL_ERROR \"nvcc-cross: error: ${CMAKE_CACHEFILE_DIR} " OTHER_TOOLS "\\n  %s\"",
                     override_note(check_name(CHECK_BUILD_TREE)));
    return replace_all(shipped_script("exec.cmake"), "@REFUSAL@", refusal);
}

/* As a regular expression. */
static const char *cpu_names(const struct cpu *cpu)
{
    return replace_all(replace_all(format("%s %s", cpu->name, cpu->aliases), "*", ".*"), " ", "|");
}

void export_cmake(struct tree *tree, struct toolkit_directory *directory)
{
    bool is_cross = directory->context->is_cross;
    UT_string *text = buffer_new();
    buffer_add(text, format(NOTICE "if(NOT EXISTS %s)\n  message(FATAL_ERROR %s)\nendif()\n",
                            cmake_quoted(identity_file(&directory->front)),
                            cmake_quoted(format("nvcc-cross: error: %s", moved_message(&directory->front)))));
    buffer_add(text,
               format("set(NVCC_CROSS_DIRECTORY %s CACHE INTERNAL \"\")\n", cmake_quoted(directory->path)));
    cmake_set(text, "ENV{" CMAKE_TRIAL_VARIABLE "}", STRINGS("1"));
    cmake_set(text, "NVCC_CROSS_CPU_NAMES", STRINGS(cpu_names(directory->target->platform.cpu)));
    if (is_cross)
        add_system(text, directory);
    cmake_include(text, tree, directory, "own-toolchain-file.cmake");
    cmake_include(text, tree, directory, "choices.cmake");
    if (is_cross) {
        add_system(text, directory);
        add_platform(text, tree, directory);
    }
    buffer_add(text, "\n");
    add_tools(text, directory);
    add_cuda(text, directory);
    tree_add_text(tree, "toolchain.cmake", utstring_body(text));
    tree_add_text(tree, CMAKE_RULES_FILE, rules_file(directory));
    tree_add_text(tree, CMAKE_EXEC_FILE, exec_file(directory));
    tree_add_text(tree, "libexec/before-project.cmake", shipped_script("before-project.cmake"));
    if (find_program("cmake"))
        add_front(tree, directory, EXEC_FOLDER "/cmake", "cmake", NO_STRINGS);
}
