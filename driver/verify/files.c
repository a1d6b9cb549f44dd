#include "verify/files.h"
#include "target/catalogue.h"

/* The driver's stub has 400 functions, and NPP's largest takes half a megabyte. */
enum { FEWEST_DRIVER_FUNCTIONS = 100, LARGEST_STUB = 2 << 20 };

static bool is_import_library(const struct object *object)
{
    return object->refuses_dlopen && !object->needed.count && !object->imports;
}

/* All say so when they are called, but for the driver's, which has no code that could. */
static bool is_nvidias_stub(const char *path, const struct object *object, off_t size)
{
    if (size > LARGEST_STUB || !object->soname || !library_named(library_name(object->soname)))
        return false;
    if (equal(object->soname, "libcuda.so.1"))
        return !object->needed.count && object->symbol_count >= FEWEST_DRIVER_FUNCTIONS;
    struct mapping file = map_file(path);
    bool says_so = false;
    EACH_STRING (text,
                 STRINGS("You are running using the stub version of", "in GDK package is a stub library"))
        says_so |= file.size && memmem(file.bytes, file.size, text, strlen(text));
    unmap_file(file);
    return says_so;
}

struct file *file_new(const char *name, const char *path, const struct object *object)
{
    struct file *file = BOXED(struct file, .name = name, .object = object);
    struct stat status = {0};
    stat(path, &status);
    file->is_empty = S_ISREG(status.st_mode) && !status.st_size;
    if (file->is_empty)
        file->defect = "is empty";
    else if (object && object->is_damaged)
        file->defect = "is truncated or damaged";
    else if (!object || object->kind != FILE_LIBRARY || object->member ||
             (object->cpu->machine && !object->is_dynamic))
        file->defect = "is no shared library";
    else if ((file->is_stub = is_import_library(object)))
        file->defect = "is an import library of nvcc-cross, which has no code";
    else if ((file->is_stub = is_nvidias_stub(path, object, status.st_size)))
        file->defect = "is one of NVIDIA's stubs, which have no code";
    return file;
}

bool is_python_module(struct location at)
{
    const char *name = base_name(at.path);
    const struct object *object = at.file->object;
    return object && object->kind == FILE_LIBRARY &&
           (strstr(name, ".cpython-") || strstr(name, ".abi3.") ||
            object_defines_name(object, format("PyInit_%.*s", (int)strcspn(name, "."), name)));
}
