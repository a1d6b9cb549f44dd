/* toolchain.cmake. Its logic is in build-support/cmake/, and its facts are here. */
#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"
#include "context/libc.h"
#include "export/directory.h"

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

/* A copy, since the directory must work with every later release. */
static void cmake_include(UT_string *text, struct tree *tree, const struct toolkit_directory *directory,
                          const char *name)
{
    const char *shipped = shipped_path(format("build-support/cmake/%s", name));
    tree_add_text(tree, format("libexec/%s", name), read_user_text(shipped, "installed file", MEBIBYTE));
    buffer_add(text, format("include(%s)\n", cmake_quoted(format("%s/libexec/%s", directory->path, name))));
}

static void add_search(UT_string *text, struct tree *tree, const struct toolkit_directory *directory)
{
    cmake_append(text, "CMAKE_FIND_ROOT_PATH", STRINGS(directory->path, directory->root));
    buffer_add(text,
               "set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)\nif(NOT DEFINED ENV{PKG_CONFIG_LIBDIR})\n  ");
    cmake_set(text, "ENV{PKG_CONFIG_LIBDIR}", STRINGS(strings_join(directory->package_directories, ":")));
    buffer_add(text, "endif()\n");
    if (uses_sysroot_libc(directory->context)) {
        /* find_library would pass over a dangling libm.so, and take libm.a. */
        cmake_append(text, "CMAKE_LIBRARY_PATH", STRINGS(format("%s/" OVERLAY_FOLDER, directory->path)));
        cmake_append(text, "CMAKE_INCLUDE_PATH",
                     STRINGS(format("%s/" OVERLAY_FOLDER "/headers", directory->path)));
        cmake_set(text, "CMAKE_SYSROOT", STRINGS(directory->root));
        cmake_set(text, "ENV{PKG_CONFIG_SYSROOT_DIR}", STRINGS(directory->root));
        if (directory->pkg_config)
            cmake_default(text, "PKG_CONFIG_EXECUTABLE", directory->pkg_config);
        EACH_STRING (kind, STRINGS("LIBRARY", "INCLUDE", "PACKAGE"))
            cmake_default(text, format("CMAKE_FIND_ROOT_PATH_MODE_%s", kind), "ONLY");
        cmake_include(text, tree, directory, "own-prefixes.cmake");
    } else {
        cmake_set(text, "NVCC_CROSS_BUILD_MULTIARCH", STRINGS(build_platform().cpu->multiarch));
        cmake_include(text, tree, directory, "no-sysroot.cmake");
    }
    const char *judge =
        add_front(tree, directory, "libexec/is-foreign", "is-foreign", STRINGS(directory->target->triple));
    buffer_add(text, format("set_property(GLOBAL PROPERTY NVCC_CROSS_IS_FOREIGN %s)\n", cmake_quoted(judge)));
    cmake_include(text, tree, directory, "find-library.cmake");
}

static void add_platform(UT_string *text, struct tree *tree, const struct toolkit_directory *directory)
{
    cmake_set(text, "CMAKE_SYSTEM_NAME", STRINGS(directory->target->platform.os == OS_QNX ? "QNX" : "Linux"));
    cmake_set(text, "CMAKE_SYSTEM_PROCESSOR", STRINGS(directory->target->platform.cpu->name));
    cmake_set(text, "CMAKE_CROSSCOMPILING_EMULATOR", STRINGS(directory->emulator));
    add_search(text, tree, directory);
    cmake_set(text, "NVCC_CROSS_EXEC_SCRIPT",
              STRINGS(shell_quoted(format("%s/" EXEC_SCRIPT, directory->path))));
    cmake_include(text, tree, directory, "external-projects.cmake");
    buffer_add(text, "\n# Keeps this machine's paths out of RUNPATH.\n");
    struct strings folders = STRINGS("lib64", "lib", "usr/local/cuda/lib64", OVERLAY_FOLDER);
    strings_extend(&folders, strings_wrapped("targets/", directory->target_names, "/lib"));
    EACH_STRING (folder, paths_under(directory->path, folders))
        cmake_append(text, "CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES", with_stubs(STRINGS(folder)));
}

static void add_tools(UT_string *text, const struct toolkit_directory *directory)
{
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
    cmake_set(text, "CMAKE_C_COMPILER", STRINGS(directory->c));
    cmake_set(text, "CMAKE_CXX_COMPILER", STRINGS(directory->cxx));
    cmake_set(text, "CMAKE_CUDA_COMPILER", STRINGS(directory->nvcc));
    /* Beside a compiler named cc, CMake would take this machine's. */
    for (size_t i = 0; i < COUNT(binutils); i++)
        cmake_set(text, format("CMAKE_%s", binutils[i][1]),
                  STRINGS(table_get(directory->binutils, binutils[i][0])));
    cmake_set(text, "CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA",
              STRINGS(format("%s/" CMAKE_RULES_FILE, directory->path)));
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
                     "set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA \"-isystem \")\n");
    return utstring_body(text);
}

static const char *guard_file(const struct toolkit_directory *directory)
{
    return format(NOTICE "if(CMAKE_CACHEFILE_DIR AND NOT CMAKE_TOOLCHAIN_FILE STREQUAL %s)\n"
                         "  message(FATAL_ERROR \"nvcc-cross: error: ${CMAKE_CACHEFILE_DIR} " OTHER_TOOLS
                         "\")\n"
                         "endif()\n",
                  cmake_quoted(format("%s/toolchain.cmake", directory->path)));
}

void export_cmake(struct tree *tree, struct toolkit_directory *directory)
{
    UT_string *text = buffer_new();
    buffer_add(text, format(NOTICE "if(NOT EXISTS %s)\n  message(FATAL_ERROR %s)\nendif()\n",
                            cmake_quoted(identity_file(&directory->front)),
                            cmake_quoted(format("nvcc-cross: error: %s", moved_message(&directory->front)))));
    if (directory->context->is_cross)
        add_platform(text, tree, directory);
    buffer_add(text, "\n");
    add_tools(text, directory);
    add_cuda(text, directory);
    tree_add_text(tree, "toolchain.cmake", utstring_body(text));
    tree_add_text(tree, CMAKE_RULES_FILE, rules_file(directory));
    tree_add_text(tree, CMAKE_GUARD_FILE, guard_file(directory));
    if (find_program("cmake"))
        add_front(tree, directory, EXEC_FOLDER "/cmake", "cmake", NO_STRINGS);
}
