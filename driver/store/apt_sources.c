/* Where apt gets its packages, and the settings that keep it away from this machine's own state. */
#include "base/urls.h"
#include "probe/cache.h"
#include "probe/sysroot.h"
#include "store/apt.h"
#include "store/places.h"

#define APT_HELPER "/usr/lib/apt/apt-helper"
#define NEEDS_APT "fetching a system's packages"

static const char *setting(const char *name, const char *value)
{
    if (strpbrk(value, "\"\n"))
        fail("apt cannot use the path %s\n  fix: set XDG_DATA_HOME and TMPDIR to paths without quotes",
             value);
    return format("%s \"%s\";\n", name, value);
}

/* Each --cross-enter asks. Only the usual answer is kept, that there are none: a proxy may have a password.
 */
const char *apt_network_settings(void)
{
    const char *program = find_program("apt-config");
    const char *own = environment("APT_CONFIG");
    const char *key = format("no settings for apt's network\n%s", own ? absolute_path(own) : "");
    if (!program || cache_get_text(key))
        return "";
    struct strings kept = {0};
    struct captured dump = command_capture(STRINGS(program, "dump"), "", PROBE_SECONDS);
    EACH_STRING (line, strings_split(dump.text, "\n"))
        if (is_one_of(line, "Acquire::http* Acquire::ftp* Acquire::Force* Acquire::Retries*"))
            strings_add(&kept, format("%s\n", line));
    if (!kept.count && dump.status == 0)
        cache_put_text(key, "",
                       strings_concat(STRINGS(own ? absolute_path(own) : NULL, "/etc/apt/apt.conf",
                                              "/etc/apt/apt.conf.d"),
                                      paths_matching("/etc/apt/apt.conf.d", "*")));
    return strings_join(kept, "");
}

/* Labels come from the package lists, which container images delete. Then a mirror is known by its folder. */
static const char *own_mirror(const struct repository *repository, const char *architecture)
{
    struct strings question = STRINGS(find_program("apt-get"), "indextargets", "--format", "$(REPO_URI)");
    APPEND(&question, "Created-By: Packages",
           repository->architectures.count ? format("Architecture: %s", architecture) : NULL);
    const char *const filters[] = {format("Label: %s", repository->label), "--no-release-info"};
    for (size_t i = 0; i < COUNT(filters); i++) {
        const char *answer =
            command_capture(strings_concat(question, STRINGS(filters[i])), "", NO_TIME_LIMIT).text;
        EACH_STRING (url, strings_split(answer, "\n"))
            if (!strchr(url, ' ') && (i == 0 || ends_with(url, format("/%s/", repository->name))))
                return url;
    }
    return NULL;
}

/* mmdebstrap writes its sources before it uses the network, and the hook stops it there. */
static const char *default_mirror(const struct repository *repository, const struct system *system)
{
    const char *program = find_program("mmdebstrap");
    const char *root = scratch_path("mirror");
    if (program)
        command_capture(STRINGS(program, "--variant=extract", "--mode=chrootless", "--skip=check",
                                "--setup-hook=false", system->codename, root),
                        "", NO_TIME_LIMIT);
    EACH_STRING (line, strings_split(read_text(format("%s/etc/apt/sources.list", root), MEBIBYTE), "\n")) {
        struct strings words = strings_split(line, " ");
        for (size_t i = 1; i < words.count; i++)
            if (equal(words.at[i], repository->suites.at[0]))
                return words.at[i - 1];
    }
    return NULL;
}

/* Returns the problem, or null. */
static const char *find_url(struct repository *repository, const struct system *system,
                            const char *architecture)
{
    const char *own = repository->label ? own_mirror(repository, architecture) : NULL;
    repository->url = own ? own : repository->url ? repository->url : default_mirror(repository, system);
    return repository->url ? NULL
                           : format("there is no mirror of the repository %s in this machine's apt"
                                    "\n  fix: install the package mmdebstrap, which knows the default"
                                    "\n  fix: or write a rule with 'repository: %s' and its 'url'",
                                    repository->name, repository->name);
}

/* apt tells the two forms of a key by the file's name. */
static const char *find_key(const struct apt *apt, struct repository *repository)
{
    const char *path = repository->key;
    if (strstr(path, "://")) {
        path = format("%s/key-%s", apt->folder, fingerprint_text(repository->key));
        struct strings helper = apt_command(apt, APT_HELPER, STRINGS("download-file", repository->key, path));
        struct captured answer =
            is_file(path) ? (struct captured){0} : command_capture(helper, "", NO_TIME_LIMIT);
        if (answer.status != 0)
            return format("cannot download the key of the repository %s\n  note: %s"
                          "\n  fix: check the network, and the proxy in apt's settings",
                          repository->name,
                          strings_last(strings_split(format("no answer\n%s", answer.text), "\n")));
    }
    const UT_string *key = read_file(path, 16 * MEBIBYTE);
    if (!key)
        return format("cannot read %s, the key of the repository %s\n  fix: %s", path, repository->name,
                      repository->key_package ? format("install the package %s", repository->key_package)
                                              : "correct 'key' in its rule");
    const char *armoured = strstr(utstring_body(key), "-----BEGIN PGP");
    const char *text = armoured ? replace_all(armoured, "\r", "") : NULL;
    repository->key = format("%s/%s.%s", apt->folder, repository->name, text ? "asc" : "gpg");
    if (!write_file(repository->key, text ? text : utstring_body(key),
                    text ? strlen(text) : utstring_len(key), 0644))
        store_fail_to_write(repository->key);
    return NULL;
}

static const char *source_lines(const struct apt *apt, const struct repository *repository, const char *keys)
{
    struct strings lines = {0};
    EACH_STRING (suite, repository->suites)
        strings_add(&lines, format("deb [arch=%s signed-by=%s] %s %s %s\n", apt->architecture, keys,
                                   repository->url, suite, strings_join(repository->components, " ")));
    return strings_join(lines, "");
}

static const char *lists_folder(void)
{
    return format("%s/lists", store_path(STORE_APT));
}

static const char *contents_target(const char *name, const char *folder)
{
    return format(
        "Acquire::IndexTargets::deb::%s { MetaKey \"%sContents-$(ARCHITECTURE)\"; ShortDescription "
        "\"Contents\"; Description \"$(RELEASE) Contents\"; KeepCompressed \"true\"; PDiffs \"false\"; };\n",
        name, folder);
}

static void write_settings(const struct apt *apt)
{
    const char *const values[][2] = {
        {"APT::Architecture", apt->architecture},
        {"APT::Architectures", apt->architecture},
        {"APT::Install-Recommends", "false"},
        {"APT::Sandbox::User", "root"},
        {"APT::Get::List-Cleanup", "false"},
        {"Acquire::ForceHash", "SHA256"},
        {"Acquire::Languages", "none"},
        {"Dir::Cache", apt->folder},
        {"Dir::Cache::srcpkgcache", ""},
        {"Dir::Log", apt->folder},
        {"Dir::State", apt->folder},
        {"Dir::State::lists", lists_folder()},
        {"Dir::State::status", apt->status},
        {"Dir::Etc::SourceList", format("%s/sources.list", apt->folder)},
        {"Dir::Etc::Main", "/dev/null"},
        {"Dir::Etc::Preferences", "/dev/null"},
    };
    struct strings lines = STRINGS(apt_network_settings());
    for (size_t i = 0; i < COUNT(values); i++)
        strings_add(&lines, setting(values[i][0], values[i][1]));
    EACH_STRING (name, STRINGS("Parts", "SourceParts", "PreferencesParts", "TrustedParts"))
        strings_add(&lines, setting(format("Dir::Etc::%s", name), format("%s/none", apt->folder)));
    /* For the package of a missing header. Debian has an index for each component, and Ubuntu one for all. */
    if (!equal(apt->architecture, build_platform().cpu->debian))
        APPEND(&lines, contents_target("Contents", "$(COMPONENT)/"), contents_target("WholeContents", ""));
    write_text(format("%s/apt.conf", apt->folder), strings_join(lines, ""));
}

struct strings apt_command(const struct apt *apt, const char *program, struct strings arguments)
{
    return strings_concat(STRINGS("/usr/bin/env", format("APT_CONFIG=%s/apt.conf", apt->folder), program),
                          arguments);
}

static const char *errors_in(const char *text)
{
    struct strings lines = {0};
    EACH_STRING (line, strings_split(text, "\n"))
        if (is_one_of(line, "E:* W:*") && lines.count < 6)
            strings_add(&lines, format("\n  note: %s", trimmed(line + 2)));
    return strings_join(lines, "");
}

struct apt *apt_open(struct rules *rules, const struct target *target, const struct system *system,
                     const char *architecture, const char *status, const char **problem)
{
    struct repository *repositories = repositories_for(&rules->repositories, target, system, architecture);
    *problem = !repositories
                   ? format("%s has no apt repository for %s in the rules"
                            "\n  fix: add one with 'repositories', or copy the system with --cross-from",
                            system->description, architecture)
               : !find_program("apt-get") ? NEEDS_APT
                   " needs apt-get on this machine\n  fix: install the package apt"
                                          : NULL;
    if (*problem)
        return NULL;
    /* Beside the store, since a system's packages can be more than /tmp holds. */
    const char *folder = format("%s/%s", store_path(STORE_APT), architecture);
    struct apt *apt =
        BOXED(struct apt, architecture, repositories, folder, status ? status : format("%s/status", folder));
    cleanup_directory(folder);
    remove_tree(folder);
    EACH_STRING (path, STRINGS(format("%s/none", folder), format("%s/archives/partial", folder),
                               format("%s/partial", lists_folder())))
        if (!make_directories(path, 0700))
            store_fail_to_write(path);
    write_settings(apt);

    struct strings lines = {0};
    EACH (struct repository, repository, repositories) {
        *problem = find_url(repository, system, architecture);
        *problem = *problem ? *problem : find_key(apt, repository);
        if (*problem)
            return NULL;
        const char *keys =
            strings_join(STRINGS(replace_all(repository->key, " ", "%20"), repository->fingerprint), ",");
        strings_add(&lines, source_lines(apt, repository, keys));
    }
    write_text(format("%s/sources.list", folder), strings_join(lines, ""));
    const char *title = format("Reading the %s package lists of %s", architecture, system->description);
    struct strings command =
        apt_command(apt, "apt-get", STRINGS("update", "-o", "APT::Update::Error-Mode=any"));
    struct captured update = apt_run_showing(title, command);
    /* Mirrors often have stale lists of files, which only our advice needs. */
    if (update.status != 0 && strstr(errors_in(update.text), "Contents-")) {
        EACH_STRING (name, STRINGS("Contents", "WholeContents"))
            APPEND(&command, "-o", format("Acquire::IndexTargets::deb::%s::DefaultEnabled=false", name));
        update = apt_run_showing(title, command);
    }
    if (update.status != 0)
        *problem = format("cannot read the signed package lists of %s%s"
                          "\n  fix: check the network, the proxy in apt's settings, and the repository's key",
                          system->description, errors_in(update.text));
    return *problem ? NULL : apt;
}

void apt_hand_over(const struct apt *apt, const char *root)
{
    const char *lists = sysroot_resolve(root, "/var/lib/apt/lists");
    struct strings lines = {0};
    EACH (const struct repository, repository, apt->repositories) {
        const UT_string *key = read_file(repository->key, 16 * MEBIBYTE);
        const char *path = format("/etc/apt/keyrings/nvcc-cross-%s", base_name(repository->key));
        if (!equal(urls_masked(repository->url), repository->url))
            continue;
        make_directories(sysroot_resolve(root, directory_of(path)), 0755);
        if (!key || !write_file(sysroot_resolve(root, path), utstring_body(key), utstring_len(key), 0644))
            store_fail_to_write(path);
        strings_add(&lines, source_lines(apt, repository, path));
        /* apt names a list after its URL. */
        const char *stem = replace_all(after_marker(repository->url, ":"), "/", "_");
        make_directories(format("%s/partial", lists), 0755);
        EACH_STRING (suite, repository->suites)
            EACH_STRING (list, paths_matching(lists_folder(), format("*dists_%s_*", suite)))
                if (starts_with(base_name(list), stem + strspn(stem, "_")) && !strstr(list, "Contents") &&
                    (!strstr(list, "_binary-") || strstr(list, format("_binary-%s_", apt->architecture)))) {
                    unlink(format("%s/%s", lists, base_name(list)));
                    (void)!link(list, format("%s/%s", lists, base_name(list)));
                }
    }
    write_text(sysroot_resolve(root, "/etc/apt/sources.list.d/nvcc-cross.list"), strings_join(lines, ""));
}

struct strings packages_with_file(const struct system *system, const char *architecture, const char *pattern)
{
    struct strings indexes = {0};
    struct strings names = {0};
    if (system->codename && store_find(STORE_APT))
        EACH_STRING (cpu, STRINGS(architecture, "all"))
            strings_extend(&indexes, paths_matching(lists_folder(),
                                                    format("*_%s_*Contents-%s.*", system->codename, cpu)));
    if (!indexes.count)
        return names;
    /* A configure script may miss the same file many times. */
    const char *key = format("contents\n%s\n%s", strings_join(indexes, "\n"), pattern);
    const char *found = cache_get_text(key);
    struct strings search = STRINGS("/bin/sh", "-c", APT_HELPER " cat-file \"$@\" | grep -m5 -E -e \"$0\"",
                                    format("^(%s)[[:space:]]", pattern));
    strings_extend(&search, indexes);
    found = found ? found : cache_put_text(key, command_capture(search, "", NO_TIME_LIMIT).text, indexes);
    EACH_STRING (line, strings_split(found, "\n"))
        EACH_STRING (place, strings_split(strings_last(strings_split(line, BLANKS)), ","))
            if (starts_with(line, "usr/") && made_of(base_name(place), NAME_ALPHABET))
                strings_add_once(&names, base_name(place));
    return names;
}
