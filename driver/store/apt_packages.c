/* Asks apt which packages to get, and has it get them. */
#include "store/apt.h"
#include "store/places.h"

static const char *archives(const struct apt *apt)
{
    return format("%s/archives", apt->folder);
}

/* apt-get download works on the current directory. */
static struct strings command_in(const char *folder, struct strings command)
{
    return strings_concat(STRINGS(command.at[0], "-C", folder), strings_after(command, 1));
}

struct progress {
    const char *title;
    const char *file; /* of lines such as dlstatus:3:45.2:… */
    int shown;
};

static void show_progress(void *state)
{
    struct progress *progress = state;
    struct mapping file = map_file(progress->file);
    size_t tail = file.size < 4096 ? file.size : 4096;
    struct strings lines = strings_split(tail ? slice(file.bytes + file.size - tail, tail) : "", "\n");
    unmap_file(file);
    int percent = 0;
    /* A package's name may hold a colon too, but no other field holds a number with a point. */
    EACH_STRING (field, strings_split(lines.count ? strings_last(lines) : "", ":"))
        percent =
            !percent && strchr(field, '.') && made_of(field, DIGITS ".") ? leading_number(field) : percent;
    bool is_terminal = isatty(STDOUT_FILENO);
    if (percent < progress->shown + (is_terminal ? 1 : 25))
        return;
    printf(is_terminal ? "\r%s: %d%%" : "%.0s %d%%", progress->title, progress->shown = percent);
    fflush(stdout);
}

struct captured apt_run_showing(const char *title, struct strings command)
{
    struct progress progress = {title, scratch_file("progress", ""), 0};
    int file = open(progress.file, O_WRONLY | O_APPEND);
    printf("%s:", title);
    fflush(stdout);
    APPEND(&command, "-q", "-o", format("APT::Status-Fd=%d", file));
    struct captured result = command_capture_slow(command, show_progress, &progress);
    close(file);
    printf(isatty(STDOUT_FILENO) ? "\r%s: %s\n" : "%.0s %s\n", title, result.status ? "failed" : "done");
    fflush(stdout);
    return result;
}

struct package *apt_versions(const struct apt *apt, struct strings names)
{
    struct strings question =
        apt_command(apt, "apt-cache", STRINGS("-o", "APT::Cmd::Pattern-Only=true", "-qq", "show"));
    return names.count ? packages_in(command_capture(strings_concat(question, names), "", NO_TIME_LIMIT).text)
                       : NULL;
}

/* 'URI' NAME_VERSION_ARCHITECTURE.deb SIZE SHA256:HASH */
static struct deb *deb_of(const struct apt *apt, const char *line)
{
    struct strings words = strings_split(after_marker(line, "' "), " ");
    struct strings parts = words.count == 3 ? strings_split(without_suffix(words.at[0]), "_") : NO_STRINGS;
    if (parts.count != 3 || !starts_with(words.at[2], "SHA256:"))
        fail("a repository has no SHA-256 to check a package by\n  note: apt says: %s", line);
    struct deb *deb =
        BOXED(struct deb, .name = parts.at[0], replace_all(parts.at[1], "%3a", ":"), parts.at[2],
              after_marker(words.at[2], ":"), format("%s/%s", archives(apt), base_name(words.at[0])),
              strtoull(words.at[1], NULL, 10));
    EACH (const struct repository, repository, apt->repositories) {
        const char *place =
            strchr(repository->url, '@') ? strrchr(repository->url, '@') : strchr(repository->url, ':');
        if (strstr(line, format("%s%s", place + 1, ends_with(place, "/") ? "" : "/")))
            deb->repository = repository;
    }
    return deb;
}

static struct deb *plan(const struct apt *apt, struct strings arguments, const char **problem)
{
    const char *empty = format("%s/none", apt->folder);
    APPEND(&arguments, "--print-uris", "-y", "-q", "-o", "APT::Cmd::Pattern-Only=true");
    struct captured answer =
        command_capture(command_in(empty, apt_command(apt, "apt-get", arguments)), "", NO_TIME_LIMIT);
    struct deb *debs = NULL;
    struct strings causes = {0};
    EACH_STRING (line, strings_split(answer.text, "\n")) {
        struct deb *deb = *line == '\'' ? deb_of(apt, line) : NULL;
        if (deb)
            DL_APPEND(debs, deb);
        else if (starts_with(line, "E: ") || strstr(line, "Depends: ") || strstr(line, "Conflicts: "))
            strings_add(&causes, trimmed(starts_with(line, "E: ") ? line + 2 : line));
    }
    *problem = answer.status ? strings_join(causes, "\n  note: ") : NULL;
    return debs;
}

struct deb *apt_plan_install(const struct apt *apt, struct strings specs, const char **problem)
{
    return plan(apt, strings_concat(STRINGS("install", "--no-remove", "--allow-downgrades"), specs), problem);
}

struct deb *apt_plan_download(const struct apt *apt, struct strings specs, const char **problem)
{
    *problem = NULL;
    return specs.count ? plan(apt, strings_concat(STRINGS("download"), specs), problem) : NULL;
}

struct strings apt_dependencies(const struct apt *apt, struct strings names,
                                bool (*follows)(const char *name))
{
    struct strings question = apt_command(apt, "apt-cache", STRINGS("depends", "--important"));
    for (struct strings fresh = names; fresh.count;) {
        const char *answer = command_capture(strings_concat(question, fresh), "", NO_TIME_LIMIT).text;
        size_t known = names.count;
        EACH_STRING (line, strings_split(answer, "\n")) {
            const char *name = after_marker(line, "Depends: ");
            if (name && made_of(name, NAME_ALPHABET) && follows(name))
                strings_add_once(&names, name);
        }
        fresh = strings_after(names, known);
    }
    return names;
}

static const char *licence_of(const struct deb *deb)
{
    return deb->repository && deb->repository->licence
               ? deb->repository->licence
               : "the licences in their /usr/share/doc/NAME/copyright";
}

void debs_announce(const char *title, const struct deb *debs)
{
    struct table *licences = NULL;
    uint64_t size = 0;
    EACH (const struct deb, deb, debs) {
        table_add(&licences, licence_of(deb), NEW(struct strings));
        strings_add(table_get(licences, licence_of(deb)), deb->name);
        size += deb->size;
    }
    if (debs)
        printf("To download, for %s: %s\n", title, size_text(size));
    EACH_ENTRY (licence, licences) {
        printf("    %s, under %s\n", some_of(*(struct strings *)licence->value), licence->key);
    }
    fflush(stdout);
}

void apt_download(const struct apt *apt, const struct deb *debs)
{
    struct strings arguments = STRINGS("download");
    EACH (const struct deb, deb, debs)
        strings_add(&arguments, format("%s=%s", deb->name, deb->version));
    if (!debs)
        return;
    struct captured result =
        apt_run_showing(format("Downloading %zu packages", arguments.count - 1),
                        command_in(archives(apt), apt_command(apt, "apt-get", arguments)));
    const char *error = after_marker(result.text, "\nE: ");
    if (result.status != 0)
        fail("a download failed, and nothing has changed\n  note: %s\n  fix: check the network, and the room "
             "in %s",
             first_line(error ? error : result.text), store_path(STORE_APT));
}

void deb_extract(const struct deb *deb, const char *folder)
{
    if (!make_directories(folder, 0755))
        store_fail_to_write(folder);
    command_check(
        STRINGS(require_program("dpkg-deb", "dpkg", "unpacking a package"), "--extract", deb->path, folder),
        format("unpack %s into %s", deb->name, folder));
}

const char *deb_pin(const struct deb *deb)
{
    return format("%s %s %s %s", deb->name, deb->version, deb->architecture, deb->sha256);
}

static const char *pins_name(const char *pin)
{
    return slice(pin, strcspn(pin, " "));
}

struct strings pinned_specs(const struct apt *apt, struct strings pins)
{
    struct table *offered = NULL;
    EACH (const struct package, package, apt_versions(apt, strings_mapped(pins, pins_name)))
        table_add(&offered, format("%s=%s", package->name, package->version), NULL);
    struct strings specs = {0};
    struct strings gone = {0};
    EACH_STRING (pin, pins) {
        const char *spec = strings_join(strings_of(strings_split(pin, " ").at, 2), "=");
        strings_add(table_has(offered, spec) ? &specs : &gone, spec);
    }
    if (gone.count)
        fail("the lock file names versions that have left their repository: %s"
             "\n  fix: to move to today's versions, delete the lock file and fetch again"
             "\n  fix: or set the repository's 'url' to a snapshot that has them"
             "\n  fix: or take a colleague's sysroot, with --cross-save and --cross-from",
             some_of(gone));
    return specs;
}

void debs_check_pins(const struct deb *debs, struct strings pins)
{
    EACH (const struct deb, deb, debs)
        EACH_STRING (pin, pins)
            if (starts_with(pin, format("%s %s ", deb->name, deb->version)) && !equal(pin, deb_pin(deb)))
                fail("the package %s %s has another hash than in the lock file, so nothing was fetched"
                     "\n  fix: if its repository has really changed it, delete the lock file and fetch again",
                     deb->name, deb->version);
}
