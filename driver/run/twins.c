#include "run/twins.h"

#include "store/twin_packages.h"

/* What was found is kept beside the twins. Raise the number when it would now come out otherwise. */
#define FINDINGS NVCC_CROSS_VERSION "-2"

struct twin_search {
    const struct root *root;
    const struct twin_rule *rule;
    const char *package; /* the twins' folder */
    struct table *seen;
    struct twins found;
};

/* Where Debian's and Ubuntu's own gcc looks. A trial confirms it. */
static struct strings native_headers(const char *path, const char *triple)
{
    const char *version = base_name(directory_of(path));
    const char *folders = "/usr/lib/gcc/@/#/include /usr/local/include/@ /usr/local/include "
                          "/usr/lib/gcc/@/#/include-fixed /usr/include/@ /usr/include";
    if (equal(base_name(path), "cc1plus"))
        folders = format("/usr/include/c++/# /usr/include/@/c++/# /usr/include/c++/#/backward %s", folders);
    return strings_split(replace_all(replace_all(folders, "@", triple), "#", version), " ");
}

/* What such a gcc tries under each folder of LIBRARY_PATH before its own. Other CPUs have other lists. */
static struct strings native_library_folders(const char *driver, const char *triple)
{
    return starts_with(triple, "aarch64-")
               ? STRINGS(format("%s/%s", triple, strrchr(driver, '-') + 1), triple, "../lib")
               : NO_STRINGS;
}

static void fit_gcc(struct program *program, const struct root *root, const char *triple)
{
    const char *name = base_name(program->path);
    const char *unless = "";
    /* A cross gcc leaves out what a compiler for the GPU needs of OpenMP and OpenACC. */
    bool offloads = is_directory(format("%s%s/accel", root->path, directory_of(program->path)));
    if (is_one_of(name, "cc1 cc1plus f951")) {
        program->role = AS_COMPILER;
        program->words = native_headers(program->path, triple);
        unless = "-isysroot* --sysroot* -iprefix* -I- --help* --version -fplugin*";
        if (offloads)
            unless = format("%s -fopenmp -fopenacc", unless);
    } else if (equal(name, "collect2")) {
        /* A cross one wants the triple before the name of any other linker. */
        unless = "-fuse-ld=[!bg]* --help --version -v -debug";
    } else if (starts_with(program->path, "/usr/bin/") && !matches_any(name, STRINGS("*-gcc-[anr]*"))) {
        program->role = AS_DRIVER;
        program->words = native_library_folders(name, triple);
        program->environment = STRINGS("GCC_CPUINFO=" MACHINE_FILES "/proc/cpuinfo");
        /* It tells of itself, or of the CPU, or is told where its parts are. */
        unless = "-v --verbose --version -### -print-* --print-* -dumpspecs --help* --target-help *=native* "
                 "-B* -specs* --specs* --sysroot* -fuse-ld=[!bg]* -foffload*";
    } else if (offloads || !is_one_of(name, "lto1 lto-wrapper")) {
        program->twin = NULL;
    }
    program->unless = strings_concat(program->unless, strings_split(unless, " "));
}

static enum program_role role_of(const struct twin_rule *rule, const char *name)
{
    if (equal(rule->kind, "binutils") && matches_any(name, STRINGS("*-ld", "*-ld.*")))
        return AS_LINKER;
    if (equal(rule->kind, "binutils") && matches_any(name, STRINGS("*-ar", "*-nm", "*-ranlib")))
        return AS_ARCHIVER;
    return equal(name, "update-alternatives") ? AS_ALTERNATIVES : AS_TWIN;
}

static bool add_candidate(const char *path, const struct stat *status, void *state)
{
    struct twin_search *search = state;
    const struct root *root = search->root;
    const struct twin_rule *rule = search->rule;
    const char *name = base_name(path);
    if (!S_ISREG(status->st_mode) || !(status->st_mode & S_IXUSR) || strstr(name, ".so") ||
        binary_cpu(path) != build_platform().cpu || (rule->only.count && !matches_any(name, rule->only)) ||
        matches_any(name, rule->except))
        return !ends_with(path, "/usr/share");
    const char *wanted = twins_original_path(path + strlen(search->package), root->target);
    const char *place = sysroot_resolve(root->path, wanted);
    const struct cpu *cpu = root->target->platform.cpu;
    if (binary_cpu(original_of(place)) != cpu || !equal(base_name(place), name) ||
        !table_add(&search->seen, place, NULL))
        return true;

    const char *triple = platform_multiarch(root->target->platform);
    struct program *program =
        BOXED(struct program, .stamp = original_stamp(original_of(place)), .path = place + strlen(root->path),
              .role = role_of(rule, name), .twin = format(TWINS "%s", path + strlen(root->twins)),
              .unless = rule->unless);
    EACH_STRING (setting, rule->environment)
        strings_add(&program->environment, replace_all(replace_all(setting, "{cpu}", cpu->name), "{host}",
                                                       replace_all(triple, "-linux", "-unknown-linux")));
    if (equal(rule->kind, "gcc"))
        fit_gcc(program, root, triple);
    if (program->twin)
        DL_APPEND(search->found.programs, program);
    return true;
}

static struct twins candidates(const struct root *root, const struct package *packages, struct table **sums)
{
    const struct package *twins = twin_packages(root->twins);
    struct twin_search search = {.root = root};
    EACH (const struct package, package, packages) {
        search.rule = twin_rule_for(root->rules->own_twins, package->name, root->target);
        if (!search.rule || equal(package->architecture, "all") ||
            (!sums && !equal(search.rule->kind, "plain")))
            continue;
        const struct package *twin = twin_package_of(twins, package, root);
        if (!twin) {
            strings_add(&search.found.shortfalls,
                        format("%s: no build of version %s for this machine was fetched", package->name,
                               package->version));
            continue;
        }
        strings_add(&search.found.packages, package->name);
        if (starts_with(package->name, "gcc") && !twin_has_same_source(twin, package))
            strings_add(&search.found.remarks,
                        format("the twin of %s %s is %s, with other patches. Its trials agree, but rare "
                               "functions may differ in their order of instructions"
                               "\n  fix: to rule that out, set " EMULATE_VARIABLE "='cc1* f951'",
                               package->name, package->version, twin->version));
        search.package = format("%s%s", root->twins, twin_package_folder(twin->name, twin->version));
        walk_tree(search.package, add_candidate, &search);
        if (sums)
            package_checksums(root->path, package, sums);
    }
    return search.found;
}

struct program *twins_for_bootstrap(const struct root *root, const struct package *packages)
{
    return candidates(root, packages, NULL).programs;
}

static void drop(struct twins *twins, struct program *program, const char *why)
{
    strings_add(&twins->shortfalls, format("%s: %s", program->path, why));
    DL_DELETE(twins->programs, program);
}

/* Somebody may have put another program in a package's place. */
static void drop_changed(const struct root *root, struct twins *twins, struct table *sums)
{
    struct strings command = STRINGS(require_program("md5sum", "coreutils", "checking the twins"), "--");
    EACH (const struct program, program, twins->programs)
        strings_add(&command, original_of(format("%s%s", root->path, program->path)));
    const char *found = twins->programs ? command_capture(command, "", NO_TIME_LIMIT).text : "";
    for (struct program *program = twins->programs, *next; program; program = next) {
        next = program->next;
        const char *sum = table_get(sums, program->path + 1);
        sum = sum ? sum
                  : table_get(sums,
                              after_prefix(program->path, "/usr/") ? program->path + strlen("/usr/") : "");
        if (!sum || !strstr(found, format("%s  ", sum)))
            drop(twins, program, "it is not the file that its package installed");
    }
}

struct trial_run {
    const struct program *candidates;
    const char *answer;
};

static int try_inside(void *state)
{
    const struct trial_run *run = state;
    setenv("PATH", "/usr/sbin:/usr/bin:/sbin:/bin", 1);
    EACH_STRING (
        name,
        strings_split("LD_PRELOAD LD_LIBRARY_PATH LIBRARY_PATH CPATH GCC_EXEC_PREFIX COMPILER_PATH", " "))
        unsetenv(name);
    if (chdir(directory_of(run->answer)) != 0)
        return 1;
    write_text(run->answer, strings_join(twins_try(run->candidates), "\n"));
    return 0;
}

/* Each program is tried once for each pair of it and its twin, so that adding a package takes no long trials.
 */
static struct strings trial_results(const struct root *root, const struct program *programs)
{
    /* The toolchain's programs count on each other. */
    struct program *toolchain = NULL;
    struct program *others = NULL;
    EACH (const struct program, program, programs) {
        struct program *copy = COPY(struct program, program);
        if (strstr(program->twin, "-linux-"))
            DL_APPEND(toolchain, copy);
        else
            DL_APPEND(others, copy);
    }
    struct program *groups[] = {others, toolchain};
    struct strings results = {0};
    for (size_t i = 0; i < 2; i++) {
        const char *kept = format("%s/trials/%s", root->twins,
                                  fingerprint_text(format(FINDINGS "%s", programs_text(groups[i]))));
        const char *text = groups[i] ? read_text(kept, MEBIBYTE) : "";
        if (!text) {
            struct trial_run run = {groups[i], scratch_path("answer")};
            struct furnishing furnishing = {.programs = programs_in(programs_text(programs), NULL),
                                            .is_for_root = true};
            EACH_STRING (name, directory_names(shipped_path("twin-trials")))
                write_text(
                    format("%s/%s", directory_of(run.answer), name),
                    read_user_text(shipped_path(format("twin-trials/%s", name)), "installed file", MEBIBYTE));
            if (delegate_outcome(root_run(root, furnishing, try_inside, &run)) != 0)
                exit(1);
            text = read_user_text(run.answer, "file", MEBIBYTE);
            write_file(kept, text, strlen(text), 0644);
        }
        strings_extend(&results, strings_split(text, "\n"));
    }
    return results;
}

static void apply_trials(struct twins *twins, struct strings results)
{
    EACH_STRING (line, results) {
        struct strings fields = strings_split(line, "\t");
        for (struct program *program = twins->programs, *next; program; program = next) {
            next = program->next;
            if (fields.count < 2 || !equal(program->path, fields.at[0]))
                continue;
            if (fields.count == 2) {
                drop(twins, program, fields.at[1]);
                continue;
            }
            strings_add(&program->unless, fields.at[2]);
            strings_add(&twins->shortfalls,
                        format("%s, with %s: %s", program->path, fields.at[2], fields.at[1]));
        }
    }
}

/* Its three lists hold those of struct twins, and its path shows whether the table holds. */
#define SUMMARY "summary"

struct twins twins_of(const struct root *root)
{
    if (!root_is_emulated(root))
        return (struct twins){0};
    const char *table = format("%s/programs", root->twins);
    const char *status = dpkg_status_file(root->path);
    struct mapping database = map_file(status);
    const char *state = format(FINDINGS " %jx", (uintmax_t)fingerprint(database.bytes, database.size));
    unmap_file(database);
    EACH (const struct twin_rule, rule, root->rules->own_twins)
        state = format("%s %s", state,
                       strings_join(strings_concat(strings_concat(rule->packages, rule->only),
                                                   strings_concat(rule->except, rule->unless)),
                                    " "));
    struct program *kept = programs_in(read_text(table, 16 * MEBIBYTE), NULL);
    if (kept && equal(kept->path, state)) {
        const struct program *summary = kept;
        DL_DELETE(kept, kept);
        return (struct twins){kept, summary->words, summary->unless, summary->environment};
    }

    struct table *sums = NULL;
    struct twins twins = candidates(root, installed_packages(root->path), &sums);
    drop_changed(root, &twins, sums);
    apply_trials(&twins, trial_results(root, twins.programs));
    struct program summary = {.stamp = SUMMARY,
                              .path = state,
                              .words = twins.packages,
                              .environment = twins.shortfalls,
                              .unless = twins.remarks};
    const char *text = format("%s%s", programs_text(&summary), programs_text(twins.programs));
    if (is_directory(root->twins))
        write_file(table, text, strlen(text), 0644);
    return twins;
}
