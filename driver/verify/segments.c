/* Judges what the kernel, the loader and the CPU must be able to do with a file. */
#include "target/cpu_features.h"
#include "verify/loading.h"
#include "verify/supply.h"

#include <elf.h>
#include <sys/param.h>

/* The room that glibc keeps for the libraries that dlopen() loads. With padding, a little more may fit. */
enum { STATIC_TLS_RESERVE = 1664, STATIC_TLS_PADDING = 128 };

static int glibc_of(const struct inspection *inspection)
{
    return inspection->system ? system_glibc(inspection->system) : 0;
}

static void judge_loader(struct inspection *inspection, const struct process *process)
{
    const char *path = inspection->object->loader;
    struct platform platform = inspection->context->target->platform;
    const char *own = platform_loader(platform);
    if (!path || inspection->object->kind != FILE_PROGRAM || equal(path, own))
        return;
    const char *text = format("has the loader %s", path);
    const char *fix = "link it without --dynamic-linker";
    struct found found = *path == '/' ? search_on_target(process->search, path) : (struct found){0};
    const struct object *loader = found.at.file ? found.at.file->object : NULL;
    if (is_in_toolchain(inspection->context, directory_of(path)) || (loader && found.reach != ON_PATH))
        add_refusal(inspection, CHECK_PLATFORM, format("%s, a file of this machine", text), NULL, fix);
    else if (loader && loader->cpu == platform.cpu)
        return;
    else if (own &&
             (process->search->sysroot || (is_one_of(directory_of(path), "/lib /lib64 /usr/lib /usr/lib64") &&
                                           !equal(base_name(path), base_name(own)))))
        blame(inspection, process->files, CHECK_PLATFORM,
              starts_with(path, "/opt/") ? BY_SHIPPING : BY_REBUILDING, text,
              format("that of %s is %s", inspection->context->target->name, own), fix);
    else if (own || !is_one_of(directory_of(path), "/lib /usr/lib /system/bin /proc/boot"))
        add_finding(inspection, DOUBT, format("whether the target has the loader %s", path), NULL, NULL);
}

/* The loader and libc are two halves of one release. */
static void judge_own_libc(struct inspection *inspection, const struct process *process)
{
    const struct loaded *libc = table_get(process->by_name, "libc.so.6");
    if (loaded_object(libc) && libc->needer && !libc->found.at.file->is_of_sysroot &&
        !process->search->sysroot &&
        equal(inspection->object->loader, platform_loader(inspection->context->target->platform)))
        EACH_STRING (version, loaded_object(libc)->defined_versions)
            if (system_older_version(inspection->system, version)) {
                blame(inspection, libc, CHECK_LIBRARY, BY_SHIPPING,
                      "is a newer glibc than the system's loader", NULL,
                      "leave that libc out, and link against the target's");
                return;
            }
}

static struct strings page_sizes(const struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    int fixed = inspection->system && target->platform.cpu->machine == EM_AARCH64
                    ? inspection->system->arm64_page_size
                    : 0;
    return fixed ? STRINGS(format("%d", fixed)) : target->page_sizes;
}

static void judge_pages(struct inspection *inspection, const struct loaded *file)
{
    uint64_t largest = loaded_object(file)->largest_page;
    struct strings sizes = page_sizes(inspection);
    int wanted = 0;
    size_t too_large = 0;
    EACH_STRING (size, sizes)
        if (largest && (uint64_t)leading_number(size) > largest) {
            wanted = MAX(wanted, leading_number(size));
            too_large++;
        }
    if (!too_large)
        return;
    const char *text = format("is aligned for pages of only %ju KiB", (uintmax_t)largest / 1024);
    const char *fix = format("link it with -Wl,-z,max-page-size=%d", wanted);
    if (too_large == sizes.count)
        blame(inspection, file, CHECK_PLATFORM, BY_REBUILDING, text,
              format("the target's kernel has pages of %d KiB", wanted / 1024), fix);
    else
        add_finding(inspection, DOUBT, format("whether it loads: it %s", said_of(file, text)),
                    format("the target's kernel may have pages of %d KiB", wanted / 1024), fix);
}

static void judge_packing(struct inspection *inspection, const struct loaded *file)
{
    const struct object *object = loaded_object(file);
    bool has_mark = false;
    EACH (const struct version_need, need, object->versions)
        has_mark |= equal(need->name, "GLIBC_ABI_DT_RELR");
    int glibc = glibc_of(inspection);
    /* A static program applies its own, and the mark is judged as a version. */
    if ((object->kind == FILE_PROGRAM && !object->loader) || has_mark)
        return;
    const char *fix = "link it without --pack-dyn-relocs";
    if (object->has_android_packing)
        blame(inspection, file, CHECK_PLATFORM, BY_REBUILDING, "has Android's packed relocations",
              "glibc ignores those", fix);
    else if (object->has_relr && glibc && glibc < VERSION(2, 36))
        blame(inspection, file, CHECK_PLATFORM, BY_REBUILDING,
              "has packed relocations (DT_RELR), which take glibc 2.36",
              format("%s has %s", inspection->system->description, version_text(glibc)), fix);
    else if (object->has_relr && object->versions && strings_contain(object->needed, "libc.so.6"))
        blame(inspection, file, CHECK_PLATFORM, BY_REBUILDING,
              "has packed relocations (DT_RELR) without their version", "glibc insists on GLIBC_ABI_DT_RELR",
              "link it with -z pack-relative-relocs in place of --pack-dyn-relocs");
}

/* For a library that loads with a program, but not through dlopen(). */
static void refuse_dlopen(struct inspection *inspection, const struct loaded *file, const char *text,
                          const char *instead, const char *fix)
{
    if (is_python_module(inspection->provenance->at) || inspection->provenance->at.space->wheel)
        blame(inspection, file, CHECK_PLATFORM, BY_REBUILDING, text, instead, fix);
    else
        add_finding(inspection, DOUBT,
                    format("whether it is opened with dlopen: it %s, but %s", said_of(file, text), instead),
                    NULL, fix);
}

static void judge_as_module(struct inspection *inspection, const struct process *process)
{
    int glibc = glibc_of(inspection);
    uint64_t total = 0;
    const struct loaded *largest = NULL;
    EACH (const struct loaded, file, process->files) {
        const struct object *object = loaded_object(file);
        if (!object || os_of_library(object->soname, OS_GLIBC) == OS_GLIBC)
            continue;
        if (object->has_executable_stack && glibc >= VERSION(2, 41))
            refuse_dlopen(inspection, file, "needs an executable stack",
                          format("the dlopen of glibc %s refuses that", version_text(glibc)),
                          "link it with -Wl,-z,noexecstack");
        if (object->refuses_dlopen && is_python_module(inspection->provenance->at))
            refuse_dlopen(inspection, file, "is marked with -z nodlopen", "Python opens it with dlopen",
                          "link it without that flag");
        total += object->static_tls;
        if (object->static_tls && (!largest || object->static_tls > loaded_object(largest)->static_tls))
            largest = file;
    }
    const char *fix = "compile it without -ftls-model=initial-exec, or name it in LD_PRELOAD";
    if (largest && total > STATIC_TLS_RESERVE + STATIC_TLS_PADDING)
        refuse_dlopen(inspection, largest,
                      format("needs %ju bytes of static TLS", (uintmax_t)loaded_object(largest)->static_tls),
                      format("dlopen has only %d for all libraries", STATIC_TLS_RESERVE), fix);
    /* On aarch64 before glibc 2.32, ordinary thread-local variables of earlier libraries take that room too.
     */
    else if (largest && !inspection->provenance->is_linked_now &&
             is_python_module(inspection->provenance->at) &&
             (total > STATIC_TLS_RESERVE / 2 ||
              (glibc && glibc < VERSION(2, 32) && inspection->object->cpu->machine == EM_AARCH64)))
        add_finding(
            inspection, REMARK, said_of(largest, "needs static TLS, which other modules may have used up"),
            NULL,
            "if Python says \"cannot allocate memory in static TLS block\", name that library in LD_PRELOAD");
}

void judge_segments(struct inspection *inspection, const struct process *process)
{
    bool is_glibc = inspection->context->target->platform.os == OS_GLIBC;
    judge_loader(inspection, process);
    judge_own_libc(inspection, process);
    EACH (const struct loaded, file, process->files) {
        if (!loaded_object(file) || (file->needer && file->found.at.file->is_of_sysroot))
            continue;
        judge_pages(inspection, file);
        if (is_glibc)
            judge_packing(inspection, file);
    }
    if (is_glibc && inspection->object->kind == FILE_LIBRARY && inspection->object->is_dynamic &&
        (is_python_module(inspection->provenance->at) || !inspection->provenance->at.file->host))
        judge_as_module(inspection, process);
}

void judge_instructions(struct inspection *inspection)
{
    const struct target *target = inspection->context->target;
    unsigned used = 0;
    EACH (const struct object, object, inspection->object)
        used |= object->cpu_features;
    const char *missing = cpu_features_text(used, target->missing_features);
    if (*missing)
        add_finding(inspection, REMARK,
                    format("has instructions of %s, which the CPU of %s does not have; that is right if it "
                           "asks the CPU first",
                           missing, target->name),
                    NULL,
                    "if it stops with \"Illegal instruction\", compile it without that -march or -mcpu");
}
