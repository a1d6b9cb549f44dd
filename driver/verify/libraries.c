/* Judges whether the loader finds each library, and whether the driver can serve NVIDIA's. */
#include "target/catalogue.h"
#include "verify/loading.h"
#include "verify/wheel.h"

#define RUN_PATH_FIX "link with a run path that leads to it, as in -Wl,-rpath,'$ORIGIN/../lib'"

const char *said_of(const struct loaded *file, const char *text)
{
    return file->needer ? format("loads %s, which %s", file->found.at.file->name, text) : text;
}

void blame(struct inspection *inspection, const struct loaded *file, enum check check, enum remedy remedy,
           const char *text, const char *instead, const char *fix)
{
    if (inspection->provenance->is_unfinished && (remedy == BY_SHIPPING || file->needer))
        add_pending(inspection, check, said_of(file, text), instead, fix);
    else
        add_refusal(inspection, check, said_of(file, text), instead, fix);
}

void add_unknown(struct inspection *inspection, const char *text, const char *fix)
{
    if (!inspection->provenance->is_linked_now)
        add_finding(inspection, DOUBT, text, NULL, fix);
}

/* An NVRTC cannot compile for a GPU that came after it. */
static void judge_nvrtc(struct inspection *inspection, const char *what, int release)
{
    const struct target *target = inspection->context->target;
    if (release && target->gpu.number && release < target->cuda_min)
        add_finding(inspection, DOUBT,
                    format("whether it compiles kernels for %s: it %s, which is older than that GPU",
                           gpu_name(target->gpu), what),
                    NULL, format("use the NVRTC of CUDA %s or later", version_text(target->cuda_min)));
}

/* False if the driver is too old for it. */
static bool judge_release(struct inspection *inspection, const struct loaded *user, const char *verb,
                          const char *soname)
{
    struct releases releases = releases_with(soname);
    if (starts_with(soname, "libnvrtc.so.") && !inspection->object->nvrtc)
        judge_nvrtc(inspection, format("%s %s", verb, soname), releases.last);
    if (driver_takes(inspection->system, releases.first))
        return true;
    blame(inspection, user, CHECK_LIBRARY, BY_REBUILDING,
          format("%s %s, of CUDA %d", verb, soname, VERSION_MAJOR(releases.first)),
          driver_text(inspection->system), DRIVER_FIX);
    return false;
}

static void refuse_path(struct inspection *inspection, const struct loaded *wanted)
{
    const char *name = wanted->name;
    bool is_of_toolchain = is_in_toolchain(inspection->context, directory_of(name));
    bool is_ours = *name == '/' && (is_of_toolchain || path_exists(name));
    blame(inspection, wanted->needer, CHECK_LIBRARY, is_of_toolchain ? BY_REBUILDING : BY_SHIPPING,
          format("needs %s, %s", name, is_ours ? "a file of this machine" : "by that very path"), NULL,
          "link that library with -L and -l, or give it a soname");
}

/* Such as a libfoo.so.1.2 that was copied without its link libfoo.so.1. */
static const char *near_miss(const struct process *process, const struct loaded *wanted)
{
    if (wanted->found.foreign)
        return format("%s is for %s", wanted->found.foreign->name, wanted->found.foreign->object->cpu->name);
    EACH_ENTRY (entry, process->search->files) {
        const struct file *file = entry->value;
        if (!file->is_of_sysroot && !file->defect && equal(file->object->soname, wanted->name) &&
            !equal(base_name(file->name), wanted->name))
            return format("%s has no link of that name", file->name);
    }
    return NULL;
}

static void refuse_missing(struct inspection *inspection, const struct process *process,
                           const struct loaded *wanted)
{
    const struct provenance *provenance = inspection->provenance;
    const struct wheel *wheel = provenance->at.space->wheel;
    const char *extra =
        wheel ? wheel_extra_with(wheel, wanted->name, inspection->context->target, inspection->system) : NULL;
    const char *fix = "build it with the release that the target has, or ship that library with it";
    if (extra)
        fix = format("install it with the extra that brings that library: pip install '%s[%s]'",
                     wheel->project, extra);
    else if (process->search->sysroot)
        fix = "ship that library with it, or install it on the board and copy that again";
    /* The build has no real library to ship, and the file would not look for one. */
    bool is_imported = !wanted->needer->needer && strings_contain(provenance->imported, wanted->name);
    if (is_imported && process->search->sysroot)
        return; /* the link says by itself that the target must have it */
    const char *miss = provenance->is_linked_now ? NULL : near_miss(process, wanted);
    blame(inspection, wanted->needer, CHECK_LIBRARY,
          is_imported && !inspection->object->run_paths.count ? BY_REBUILDING : BY_SHIPPING,
          format("needs %s", wanted->name),
          miss ? format("%s, and %s", wanted->absence, miss) : wanted->absence, fix);
}

static void judge_file(struct inspection *inspection, const struct process *process,
                       const struct loaded *wanted)
{
    const struct file *file = wanted->found.at.file;
    const char *needs = format("needs %s", wanted->name);
    bool is_by_path = strchr(wanted->name, '/') && !starts_at_origin(wanted->name);
    if (file->defect) {
        blame(inspection, wanted->needer, CHECK_LIBRARY, BY_SHIPPING, needs,
              format("%s %s", file->name, file->defect),
              file->is_of_sysroot ? "install that library on the board, and copy that again"
                                  : REAL_LIBRARY_FIX);
    } else if (is_by_path && wanted->found.reach != ON_PATH) {
        refuse_path(inspection, wanted);
    } else if (wanted->found.reach == BY_OWN_PATH) {
        add_unknown(inspection,
                    format("whether the target has %s, where a run path of this machine leads",
                           directory_of(wanted->found.at.path)),
                    RUN_PATH_FIX);
    } else if (wanted->found.reach != OFF_PATH) {
        return;
    } else if (inspection->provenance->is_linked_now && wanted->absence && !file->is_of_sysroot) {
        refuse_missing(inspection, process, wanted);
    } else if (process->search->sysroot && !file->is_of_sysroot && inspection->object->kind == FILE_PROGRAM &&
               has_origin_run_path(inspection->object)) {
        /* Such a program is meant to find its libraries by itself. */
        blame(inspection, wanted->needer, CHECK_LIBRARY, BY_SHIPPING, needs,
              format("no run path leads to %s", file->name), RUN_PATH_FIX);
    } else {
        add_unknown(inspection, format("whether the loader finds %s, as no run path leads there", file->name),
                    RUN_PATH_FIX "; or name its folder in LD_LIBRARY_PATH or /etc/ld.so.conf.d");
    }
}

static void judge_libraries(struct inspection *inspection, const struct process *process)
{
    const struct object *first = inspection->object;
    if (first->soname)
        judge_release(inspection, process->files, "is", first->soname);
    if (starts_with(first->soname, "libnvrtc"))
        judge_nvrtc(inspection, format("is NVRTC %s", version_text(first->nvrtc)), first->nvrtc);
    struct strings unknown = {0};
    EACH (const struct loaded, wanted, process->files->next) {
        if (wanted->is_nvidias && !judge_release(inspection, wanted->needer, "needs", wanted->name))
            continue;
        if (wanted->supply == FROM_FILE)
            judge_file(inspection, process, wanted);
        else if (wanted->supply == MISSING && strchr(wanted->name, '/'))
            refuse_path(inspection, wanted);
        else if (wanted->supply == MISSING)
            refuse_missing(inspection, process, wanted);
        else if (wanted->supply == UNKNOWN && !equal(wanted->name, "libc++_shared.so"))
            strings_add(&unknown, wanted->name);
        else if (wanted->supply == UNKNOWN && !inspection->provenance->is_linked_now)
            add_finding(inspection, REMARK, "needs libc++_shared.so, which is no part of Android", NULL,
                        "ship the NDK's libc++_shared.so with it, or link it with -static-libstdc++");
    }
    if (unknown.count)
        add_unknown(inspection, format("whether the target has %s", strings_join(unknown, ", ")),
                    process->search->sysroot ? NULL
                                             : "to be sure of the target's libraries, name a copy of it with "
                                               "--cross-from or --cross-sysroot");
}

void judge_loading(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    const struct provenance *provenance = inspection->provenance;
    if (object->cpu != inspection->context->target->platform.cpu || object->is_damaged || object->member ||
        object->kind == FILE_OBJECT || is_for_other_libc(inspection))
        return;
    if (provenance->at.file->is_stub && !provenance->is_linked_now) {
        /* The board's own toolkit has such files too. */
        if (provenance->at.file->is_of_sysroot)
            add_finding(inspection, REMARK, provenance->at.file->defect, NULL, NULL);
        else
            add_refusal(inspection, CHECK_LIBRARY, provenance->at.file->defect, NULL, REAL_LIBRARY_FIX);
        return;
    }
    const struct process *process = process_load(provenance->search, inspection->system, provenance->at);
    judge_symbols(inspection, process);
    judge_libraries(inspection, process);
    judge_segments(inspection, process);
}
