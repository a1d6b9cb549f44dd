#include "base/paths.h"
#include "base/process.h"
#include "context/libc.h"
#include "export/directory.h"

static const char *cmake_quoted(const char *text)
{
    return format("\"%s\"", escaped(text, "\\\"$"));
}

static void cmake_set(UT_string *text, const char *name, struct strings values)
{
    if (values.count)
        buffer_add(text,
                   format("set(%s %s)\n", name, strings_join(strings_mapped(values, cmake_quoted), " ")));
}

/* In the cache, so that -D on the command line wins. */
static void cmake_default(UT_string *text, const char *name, const char *value)
{
    buffer_add(text,
               format("set(%s %s CACHE STRING \"Default from nvcc-cross\")\n", name, cmake_quoted(value)));
}

static void add_cmake_platform(UT_string *text, const struct toolkit_directory *directory)
{
    const struct sysroot *sysroot =
        uses_sysroot_libc(directory->context) ? directory->context->sysroot : NULL;
    cmake_set(text, "CMAKE_SYSTEM_NAME", STRINGS(directory->target->platform.os == OS_QNX ? "QNX" : "Linux"));
    cmake_set(text, "CMAKE_SYSTEM_PROCESSOR", STRINGS(directory->target->platform.cpu->name));
    cmake_set(text, "CMAKE_CROSSCOMPILING_EMULATOR", directory->emulator);
    buffer_add(text, format("list(APPEND CMAKE_FIND_ROOT_PATH %s %s)\n", cmake_quoted(directory->path),
                            directory->root ? cmake_quoted(directory->root) : ""));
    buffer_add(text,
               "set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)\nif(NOT DEFINED ENV{PKG_CONFIG_LIBDIR})\n  ");
    cmake_set(text, "ENV{PKG_CONFIG_LIBDIR}", STRINGS(strings_join(directory->package_directories, ":")));
    buffer_add(text, "endif()\n");
    if (sysroot) {
        /* find_library would pass over a dangling libm.so, and take libm.a. */
        buffer_add(text, format("list(APPEND CMAKE_LIBRARY_PATH %s)\n",
                                cmake_quoted(format("%s/" OVERLAY_FOLDER, directory->path))));
        buffer_add(text, format("list(APPEND CMAKE_INCLUDE_PATH %s)\n",
                                cmake_quoted(format("%s/" OVERLAY_FOLDER "/headers", directory->path))));
        cmake_set(text, "CMAKE_SYSROOT", STRINGS(sysroot->root));
        cmake_set(text, "ENV{PKG_CONFIG_SYSROOT_DIR}", STRINGS(sysroot->root));
        cmake_default(text, "CMAKE_FIND_ROOT_PATH_MODE_LIBRARY", "ONLY");
        cmake_default(text, "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE", "ONLY");
        cmake_default(text, "CMAKE_FIND_ROOT_PATH_MODE_PACKAGE", "ONLY");
    } else {
        /* The target's own multiarch folders, and the user's prefixes, are still searched. */
        buffer_add(text, replace_all("list(APPEND CMAKE_SYSTEM_IGNORE_PATH /usr/local/lib /usr/local/lib64 "
                                     "/usr/lib64 /lib64 /usr/lib/@ /lib/@)\n",
                                     "@", build_platform().cpu->multiarch));
    }
    buffer_add(text, "\n# Keeps this machine's paths out of RUNPATH.\n");
    struct strings folders = STRINGS("lib64", "lib", OVERLAY_FOLDER);
    strings_extend(&folders, strings_wrapped("targets/", directory->target_names, "/lib"));
    EACH_STRING (folder, paths_under(directory->path, folders))
        buffer_add(text,
                   format("list(APPEND CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES %s)\n",
                          strings_join(strings_mapped(with_stubs(STRINGS(folder)), cmake_quoted), " ")));
}

const char *cmake_file(const struct toolkit_directory *directory)
{
    UT_string *text = buffer_new();
    buffer_add(text, format(NOTICE "if(NOT EXISTS %s)\n  message(FATAL_ERROR %s)\nendif()\n",
                            cmake_quoted(identity_file(directory)), cmake_quoted(moved_message(directory))));
    if (directory->context->is_cross)
        add_cmake_platform(text, directory);
    buffer_add(text, "\n");
    cmake_set(text, "CMAKE_C_COMPILER", STRINGS(directory->c));
    cmake_set(text, "CMAKE_CXX_COMPILER", STRINGS(directory->cxx));
    /* CMake would look for binutils beside those, which may be scripts of ours. */
    cmake_set(text, "CMAKE_AR", STRINGS(directory->ar));
    cmake_set(text, "CMAKE_RANLIB", STRINGS(directory->ranlib));
    cmake_set(text, "CMAKE_STRIP", STRINGS(directory->strip));
    cmake_set(text, "CMAKE_CUDA_COMPILER", STRINGS(directory->nvcc));
    cmake_set(text, "CMAKE_C_STANDARD_LIBRARIES_INIT", STRINGS(shell_words(directory->link_flags)));
    cmake_set(text, "CMAKE_CXX_STANDARD_LIBRARIES_INIT", STRINGS(shell_words(directory->link_flags)));
    cmake_set(text, "CMAKE_CUDA_STANDARD_LIBRARIES", STRINGS(shell_words(directory->cuda_link_flags)));
    if (directory->target->gpu.number) {
        const char *gpu = after_marker(gpu_name(directory->target->gpu), "_");
        cmake_default(text, "CMAKE_CUDA_ARCHITECTURES", gpu);
        cmake_set(text, "CMAKE_CUDA_ARCHITECTURES_NATIVE", STRINGS(format("%s-real", gpu)));
    }
    if (!directory->has_static_runtime) {
        cmake_default(text, "CMAKE_CUDA_RUNTIME_LIBRARY", "Shared");
        buffer_add(text, "# CMake's own checks ask for the static one.\n"
                         "get_property(nvcc_cross_is_trying GLOBAL PROPERTY IN_TRY_COMPILE)\n"
                         "if(nvcc_cross_is_trying)\n  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)\nendif()\n");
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
    return utstring_body(text);
}
