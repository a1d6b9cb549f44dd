/* Runs a program of the sysroot: its twin where that does the same, and else the original under qemu. */
#include "run/dispatch/dispatch.h"
#include "target/platform.h"

#include <sys/auxv.h>

/* binfmt_misc has put the program's path before its own arguments. */
#define STARTED_BY_KERNEL 1
/* Keeps the launcher's own call of the compiler from coming back to it. */
#define LAUNCHED_VARIABLE "NVCC_CROSS_LAUNCHED"

struct start {
    const char *table;
    const char *path;
    const char *original; /* that path, unless the original was set aside */
    struct strings argv;
};

static _Noreturn void become(const char *program, struct strings argv)
{
    const char **list = allocate((argv.count + 1) * sizeof *list);
    memcpy(list, argv.at, argv.count * sizeof *list);
    execv(program, (char *const *)list);
    fprintf(stderr, "nvcc-cross: error: cannot run %s: %s\n", program, strerror(errno));
    _exit(126);
}

static _Noreturn void become_with(struct strings words, struct strings arguments)
{
    become(words.at[0], strings_concat(words, arguments));
}

static struct strings words_for(const struct start *start, const char *purpose)
{
    const struct program *entry = programs_in(start->table, purpose);
    return entry ? entry->words : NO_STRINGS;
}

static _Noreturn void become_original(const struct start *start)
{
    struct strings qemu = words_for(start, FOR_EMULATION);
    if (!qemu.count)
        become(start->original, start->argv);
    APPEND(&qemu, "-0", start->argv.at[0], "--", start->original);
    become_with(qemu, strings_after(start->argv, 1));
}

static const struct program *entry_for(const struct start *start)
{
    const char *stamp =
        same_file(start->original, own_path()) ? NO_ORIGINAL : original_stamp(start->original);
    if (stamp)
        EACH (const struct program, program, programs_in(start->table, stamp))
            if (equal(program->path, start->path) || same_file(original_of(program->path), start->original))
                return program;
    return NULL;
}

static bool may_be_twin(const struct program *program, struct strings argv)
{
    /* A preloaded library, as fakeroot's, is for the board's CPU. */
    if (!program->twin || environment("LD_PRELOAD") ||
        matches_any(base_name(program->path), strings_split(environment(EMULATE_VARIABLE), ", ")))
        return false;
    if (program->unless.count)
        EACH_STRING (word, all_arguments(argv))
            if (matches_any(word, program->unless))
                return false;
    return true;
}

/* They are relative so that tools outside can follow them, but update-alternatives would take that for a
   choice made by hand. The driver makes them relative again. */
static void make_alternatives_absolute(void)
{
    EACH_STRING (link, paths_matching("/etc/alternatives", "*")) {
        const char *target = after_prefix(link_target(link), "../..");
        if (target)
            write_link(link, target);
    }
}

static void start_in_role(const struct program *program, struct start *start)
{
    struct strings arguments = strings_after(start->argv, 1);
    if (program->role == AS_WORDS)
        become_with(program->words, arguments);
    if (program->role == AS_OUR_NVCC && !environment(ENTERED_VARIABLE)) {
        EACH_STRING (setting, program->environment)
            putenv((char *)setting);
        become_with(program->words, arguments);
    }
    /* nvcc finds its toolkit by this. */
    if (program->role == AS_OUR_NVCC && !strchr(start->argv.at[0], '/'))
        start->argv = strings_concat(STRINGS(start->path), arguments);
    if (program->role == AS_INSTALLER)
        become_root();
    if (program->role == AS_ALTERNATIVES)
        make_alternatives_absolute();
    struct strings launcher = program->role == AS_DRIVER ? words_for(start, FOR_COMPILES) : NO_STRINGS;
    if (launcher.count && !environment(LAUNCHED_VARIABLE) && !environment(ENTERED_VARIABLE) &&
        strings_contain(arguments, "-c")) {
        setenv(LAUNCHED_VARIABLE, "1", 1);
        /* By its full name, which means the same compiler on a worker of distcc. */
        become_with(launcher, strings_concat(STRINGS(program->path), arguments));
    }
}

static void add_environment(const struct program *program)
{
    EACH_STRING (setting, program->environment)
        setenv(slice(setting, strcspn(setting, "=")), after_marker(setting, "="), 0);
}

static bool is_of_sysroot(const char *path)
{
    return is_one_of(real_path(path), "/usr/* /bin/* /sbin/* /lib/* /lib64/* /etc/* /var/lib/dpkg/* /opt/*");
}

static _Noreturn void dispatch(struct start *start)
{
    struct strings skipped = words_for(start, FOR_SKIPPING);
    for (size_t i = 1; i < start->argv.count && starts_with(base_name(start->path), "python"); i++)
        if (matches_any(start->argv.at[i], skipped))
            _exit(0);
    const struct program *program = entry_for(start);
    struct strings remote = program ? NO_STRINGS : words_for(start, FOR_PROJECT);
    if (remote.count && (!is_of_sysroot(start->path) || is_within(real_path(start->path), remote.at[0])))
        become_with(strings_after(remote, 1),
                    strings_concat(STRINGS(start->path), strings_after(start->argv, 1)));
    if (!program)
        become_original(start);

    start_in_role(program, start);
    struct strings argv = start->argv;
    bool has_original = !equal(program->stamp, NO_ORIGINAL);
    bool takes_twin = !has_original || (may_be_twin(program, argv) && adapt_for_twin(program, &argv));
    if (takes_twin || program->role == AS_INSTALLER || program->role == AS_DRIVER)
        add_environment(program);
    if (takes_twin)
        become(program->twin, argv);
    become_original(start);
}

/* bubblewrap runs this, and the driver then joins its namespaces. */
static int hold_namespaces(void)
{
    char byte = 0;
    return write(STDOUT_FILENO, &byte, 1) != 1 || read(STDIN_FILENO, &byte, 1) < 0;
}

int main(int argc, const char **argv)
{
    struct start start = {.argv = strings_of(argv, (size_t)argc)};
    if (getauxval(AT_FLAGS) & STARTED_BY_KERNEL && argc > 2) {
        start.path = start.original = argv[1];
        start.argv = strings_after(start.argv, 2);
    } else if (equal(base_name(own_path()), "dispatch")) {
        return hold_namespaces();
    } else {
        start.path = own_path();
        start.original = original_of(start.path);
    }
    start.table = read_text(PROGRAM_TABLE, 16 * MEBIBYTE);
    if (same_file(start.original, own_path()) && !entry_for(&start))
        fail("%s works only under --cross-enter", start.path);
    dispatch(&start);
}
