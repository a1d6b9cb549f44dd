#include "verify/process.h"

#include "target/catalogue.h"
#include "verify/supply.h"
#include "verify/wheel.h"

const struct object *loaded_object(const struct loaded *loaded)
{
    const struct file *file = loaded && loaded->supply == FROM_FILE ? loaded->found.at.file : NULL;
    return file && (!file->defect || !loaded->needer) ? file->object : NULL;
}

/* A DT_RUNPATH counts only for its own file, and then no DT_RPATH does. */
static bool is_on_run_path(const struct process *process, struct loaded *wanted)
{
    const struct loaded *needer = wanted->needer;
    if (loaded_object(needer)->has_runpath)
        return search_run_paths(process->search, needer->found.at, wanted->name, &wanted->found);
    for (; needer; needer = needer->needer)
        if (!loaded_object(needer)->has_runpath &&
            search_run_paths(process->search, needer->found.at, wanted->name, &wanted->found))
            return true;
    return false;
}

static bool is_in_host(const struct process *process, struct loaded *wanted)
{
    const struct process *host = process->files->found.at.file->host;
    const struct loaded *loaded = host ? table_get(host->by_name, wanted->name) : NULL;
    if (!loaded || !loaded_object(loaded) || !loaded->needer || loaded->found.reach == OFF_PATH)
        return false;
    wanted->found = loaded->found;
    return true;
}

/* The loader opens a name with a slash as it is. */
static enum supply supply_by_path(const struct process *process, struct loaded *wanted)
{
    struct search *search = process->search;
    struct location user = wanted->needer->found.at;
    const char *path = search_expanded(search, user, wanted->name);
    if (starts_at_origin(wanted->name))
        wanted->found.at = search_open(search, user.space, path);
    else if (*path == '/')
        wanted->found = search_on_target(search, path);
    else
        wanted->found =
            (struct found){search_open(search, user.space, format("%s/%s", directory_of(user.path), path)),
                           .reach = OFF_PATH};
    if (wanted->found.at.file)
        return FROM_FILE;
    bool may_be_targets = !search->sysroot &&
                          is_one_of(wanted->name, "/usr/* /lib/* /lib64/* /opt/* /system/*") &&
                          !is_in_toolchain(search->context, directory_of(path));
    return may_be_targets ? UNKNOWN : MISSING;
}

/* L4T's images hold empty files where the container runtime mounts the board's libraries. */
static enum supply supply_of_file(const struct loaded *wanted)
{
    const struct file *file = wanted->found.at.file;
    bool is_placeholder = file->is_of_sysroot && file->is_empty &&
                          (is_named_like_nvidias_library(library_name(wanted->name)) ||
                           is_one_of(base_name(directory_of(file->name)), "tegra* nvidia"));
    return is_placeholder ? UNKNOWN : FROM_FILE;
}

/* Python packages load their libraries before their modules, from wherever pip has put them. */
static bool is_in_wheels(const struct process *process, struct loaded *wanted)
{
    if (!search_companions(process->search, process->files->found.at, wanted->name, &wanted->found))
        return false;
    wanted->found.reach = ON_PATH;
    return true;
}

/* Extensions import torch before their own module. */
static bool may_be_of_other_package(const struct process *process, const struct loaded *wanted)
{
    const struct wheel *wheel = process->files->found.at.space->wheel;
    if (is_one_of(wanted->name, "libtorch* libc10* libcaffe2*"))
        return loaded_object(process->files)->kind == FILE_LIBRARY;
    return wheel && wheel_may_bring(wheel, wanted->name, process->search->context->target, process->system);
}

static enum supply supply_of(const struct process *process, struct loaded *wanted)
{
    struct search *search = process->search;
    const struct target *target = search->context->target;
    const struct wheel *wheel = process->files->found.at.space->wheel;
    const char *name = wanted->name;
    if (strchr(name, '/'))
        return supply_by_path(process, wanted);
    bool is_base = is_base_library(target->platform, name);
    /* The loader is there before it reads a run path, and so is libc before a dlopen(). */
    bool is_loaded = is_one_of(name, "ld-linux* ld64.so.*") ||
                     (equal(name, "libc.so.6") && loaded_object(process->files)->kind == FILE_LIBRARY);
    if (is_in_host(process, wanted) || (!is_loaded && is_on_run_path(process, wanted)) ||
        (wheel && !is_base && is_in_wheels(process, wanted)))
        return supply_of_file(wanted);
    if (wheel && wheel_brings(wheel, name, target, process->system))
        return PROMISED;
    bool skips_system = loaded_object(wanted->needer)->skips_system_folders && !is_loaded;
    if (!skips_system && search_system(search, name, !is_base, &wanted->found))
        return supply_of_file(wanted);
    if (is_base && (!search->sysroot || is_loaded))
        return target->platform.os == OS_GLIBC ? BASE : PROMISED;
    /* A sysroot from a distribution's packages says nothing of the CUDA that its user installs on the board.
     */
    bool is_told_by_sysroot = search->sysroot && !(wanted->is_nvidias && search->is_without_cuda);
    if (!is_told_by_sysroot && system_has_library(target, process->system, name))
        return PROMISED;
    wanted->absence = is_told_by_sysroot ? "the sysroot has none" : system_absence(process->system, name);
    if (search_companions(search, wanted->needer->found.at, name, &wanted->found) ||
        search_cuda(search, name, &wanted->found))
        return supply_of_file(wanted);
    return wanted->absence && !may_be_of_other_package(process, wanted) ? MISSING : UNKNOWN;
}

static void add(struct process *process, struct loaded *loaded)
{
    DL_APPEND(process->files, loaded);
    table_add(&process->by_name, loaded->name, loaded);
    if (!loaded_object(loaded))
        return;
    loaded->found.at.file->loader = process;
    table_add(&process->by_name, loaded_object(loaded)->soname, loaded);
}

static void need(struct process *process, const struct loaded *needer, const char *name)
{
    if (table_has(process->by_name, name))
        return;
    struct loaded *loaded = BOXED(struct loaded, .name = name, .needer = needer);
    /* Most links are thus spared the reading of the catalogue. */
    loaded->is_nvidias = !is_base_library(process->search->context->target->platform, name) &&
                         library_named(library_name(name));
    loaded->supply = supply_of(process, loaded);
    if (!loaded_object(loaded) || loaded->found.at.file->loader != process) {
        add(process, loaded);
        return;
    }
    /* It has that file already, under another name. */
    EACH (struct loaded, same, process->files)
        if (same->found.at.file == loaded->found.at.file)
            table_add(&process->by_name, name, same);
}

struct process *process_load(struct search *search, const struct system *system, struct location first)
{
    struct process *process = BOXED(struct process, .search = search, .system = system);
    add(process, BOXED(struct loaded, .supply = FROM_FILE, .found.at = first));
    EACH (const struct loaded, loaded, process->files) {
        if (loaded_object(loaded))
            EACH_STRING (name, loaded_object(loaded)->needed)
                need(process, loaded, name);
        /* Every program that could open a library has libc. */
        if (!loaded->next && first.file->object->kind == FILE_LIBRARY &&
            search->context->target->platform.os == OS_GLIBC)
            need(process, process->files, "libc.so.6");
    }
    return process;
}

void process_host(struct search *search, const struct system *system, struct location first)
{
    const struct process *process = process_load(search, system, first);
    EACH (const struct loaded, loaded, process->files) {
        struct file *file = loaded->found.at.file;
        if (!loaded_object(loaded))
            continue;
        if (loaded->needer && !file->host)
            file->host = process;
        /* Python keeps each module's symbols apart. */
        if (first.file->object->kind == FILE_PROGRAM)
            table_add(&search->programs, format("%p", (void *)file), file);
    }
}
