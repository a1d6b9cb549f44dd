#include "store/board_copy.h"

#include "base/ssh.h"

/* rsync's exit statuses. It passes on those of ssh and of the board's shell. */
enum {
    DONE = 0,
    FILE_ERROR = 11,
    NO_STREAM = 12,
    PARTIAL = 23,
    VANISHED = 24,
    NO_COMMAND = 127,
    NO_SSH = 255
};

#define PLACE_FOR_COPY "# The rule's `copy` goes here.\n"

struct transfer {
    const char *source;
    const char *root;
    struct strings command; /* rsync, with what both of its runs need */
    const char *top;        /* the source's root, as its argument */
    struct strings copy;    /* of the rule */
};

static bool is_folder(const char *source)
{
    return strchr(source, '/') != NULL;
}

void transfer_check(const char *address)
{
    address_check(address, "--cross-from");
    require_program("rsync", "rsync", "--cross-from");
    if (!environment("RSYNC_RSH"))
        require_program("ssh", "openssh-client", "--cross-from");
}

/* rsync reaches a folder only through its parents, and must leave the rest of those alone. */
static const char *filter_text(const struct target *rule)
{
    struct strings first = strings_wrapped("- ", rule ? rule->leave_out : NO_STRINGS, "\n");
    struct strings middle = {0};
    struct strings last = {0};
    if (rule)
        EACH_STRING (path, strings_mapped(rule->copy, normal_path)) {
            APPEND(&first, format("+ %s\n", path));
            APPEND(&middle, format("+ %s/**\n", path));
            for (const char *parent = path; !equal(parent = directory_of(parent), "/");) {
                APPEND(&first, format("+ %s\n", parent));
                APPEND(&last, is_one_of(path, "/usr/* /opt/* /lib/*") ? NULL : format("- %s/*\n", parent));
            }
        }
    const char *shipped =
        read_user_text(shipped_path("rules/board.rsync-filter"), "installed file", MEBIBYTE);
    return format("%s%s%s", strings_join(first, ""),
                  replace_all(shipped, PLACE_FOR_COPY, strings_join(middle, "")), strings_join(last, ""));
}

static const char *advice(int status, const struct transfer *transfer)
{
    if (status == NO_COMMAND)
        return "the board has no rsync, so run there: sudo apt install rsync";
    if (status == NO_SSH || status == NO_STREAM)
        return format("check that 'ssh %s rsync --version' works; the board needs the packages "
                      "openssh-server and rsync",
                      replace_all(replace_all(transfer->source, "[", ""), "]", ""));
    if (status == FILE_ERROR || status == PARTIAL)
        return format("see rsync's message, and check that there is room in %s", transfer->root);
    return "see rsync's message";
}

static _Noreturn void fail_to_copy(int status, const struct transfer *transfer)
{
    fail("cannot copy from %s (rsync ended with %d)\n  fix: %s", transfer->source, status,
         advice(status, transfer));
}

/* It can be longer than a captured text may be. */
static struct strings listing_of(const struct transfer *transfer)
{
    const char *const files[] = {scratch_file("listing", ""), scratch_file("errors", "")};
    int saved[2];
    fflush(NULL);
    for (int i = 0; i < 2; i++) {
        saved[i] = fcntl(1 + i, F_DUPFD_CLOEXEC, 0);
        dup2(open(files[i], O_WRONLY | O_CLOEXEC), 1 + i);
    }
    struct strings options = STRINGS("--list-only", "--no-human-readable", "--", transfer->top);
    int status = command_run(&(struct command){.argv = strings_concat(transfer->command, options)});
    for (int i = 0; i < 2; i++)
        dup2(saved[i], 1 + i);
    const char *listing = read_text(files[0], 1024 * MEBIBYTE);
    if (!listing || (status != DONE && status != PARTIAL && status != VANISHED)) {
        fputs(read_user_text(files[1], "file", 16 * MEBIBYTE), stderr);
        fail_to_copy(status, transfer);
    }
    return strings_split(listing, "\n");
}

/* MODE SIZE DATE TIME NAME, with \#ooo for each byte of the name that cannot be printed. */
static const char *listed_path(const char *line)
{
    for (int field = 0; field < 4; field++) {
        line += strspn(line, " ");
        line += strcspn(line, " ");
    }
    UT_string *path = buffer_new();
    buffer_add(path, "/");
    for (const char *c = *line ? line + 1 : line; *c; c++) {
        bool is_code = starts_with(c, "\\#") && strspn(c + 2, "01234567") >= 3;
        buffer_add_char(path, (char)(is_code ? strtol(slice(c + 2, 3), NULL, 8) : *c));
        c += is_code ? 4 : 0;
    }
    return utstring_body(path);
}

/* A home, and pip's folders in it, are closed. The rule has asked for them by name. */
static bool is_asked_for(const char *folder, struct strings copy)
{
    EACH_STRING (pattern, strings_mapped(copy, normal_path)) {
        if (matches_any(folder, STRINGS(format("%s/*", pattern))))
            return true;
        for (const char *parent = pattern; !equal(parent, "/"); parent = directory_of(parent))
            if (matches_any(folder, STRINGS(parent)))
                return true;
    }
    return false;
}

/* rsync cannot choose by mode, so it is first asked for a list. */
static struct strings private_paths(const struct transfer *transfer)
{
    struct strings paths = {0};
    struct table *closed = NULL;
    EACH_STRING (line, listing_of(transfer)) {
        bool is_open = strlen(line) < 10 || !strchr("-d", *line) ||
                       (line[7] == 'r' && (*line != 'd' || strchr("xt", line[9])));
        const char *path = is_open ? NULL : listed_path(line);
        if (!path || equal(path, "/.") || (*line == 'd' && is_asked_for(path, transfer->copy)))
            continue;
        const char *parent = path;
        while (!equal(parent, "/") && !table_has(closed, parent))
            parent = directory_of(parent);
        table_add(&closed, path, NULL);
        strings_add(&paths, equal(parent, "/") ? path : NULL);
    }
    return paths;
}

/* Null-ended. A backslash is an escape only in a pattern that has a wildcard. */
static const char *exclusions_file(struct strings paths)
{
    UT_string *text = buffer_new();
    EACH_STRING (path, paths) {
        buffer_add(text, format("- %s", strpbrk(path, "*?[") ? escaped(path, "*?[\\") : path));
        buffer_add_char(text, 0);
    }
    const char *file = scratch_path("private");
    if (!write_file(file, utstring_body(text), utstring_len(text), 0600))
        scratch_fail_to_write(file);
    return file;
}

/* PARTIAL stands both for what the board could not read and for what could not be written here. The log has
   all errors of this side, and those of the board only if its rsync is old. */
static bool failed_here(const char *log)
{
    const UT_string *text = read_file(log, 64 * MEBIBYTE);
    if (!text)
        return true;
    EACH_STRING (line, strings_split(utstring_body(text), "\n")) {
        const char *error = after_marker(line, "] rsync: ");
        if (error &&
            !is_one_of(slice(error, strcspn(error, " (")), "[sender] send_files opendir readlink_stat read"))
            return true;
    }
    return false;
}

/* So that a password is asked for once. */
static const char *shared_ssh(void)
{
    const char *socket = scratch_path("ssh");
    if (environment("RSYNC_RSH") || !is_socket_path(socket))
        return NULL;
    return format("--rsh=ssh -o ControlMaster=auto -o ControlPersist=5 -o ControlPath=%s", socket);
}

void transfer_run(const char *source, const char *root, const char *previous, const struct target *rule)
{
    /* With the root as the only source, no path leads through a symlink, on either side. */
    struct transfer transfer = {
        source, root, STRINGS(find_program("rsync"), "--recursive", "--no-inc-recursive"),
        is_folder(source) ? format("%s/", absolute_path(source)) : format("%s:/", address_for_rsync(source)),
        rule ? rule->copy : NO_STRINGS};
    strings_add(&transfer.command, is_folder(source) ? NULL : shared_ssh());
    struct strings argv = transfer.command;
    const char *filter = format("--filter=merge %s", scratch_file("filter", filter_text(rule)));
    strings_add(&transfer.command, filter);
    struct strings private = private_paths(&transfer);

    /* Owners, devices and special modes are not asked for, nor are times: a file can change and keep its size
       and time. */
    const char *log = scratch_path("rsync.log");
    APPEND(&argv, "--from0", format("--filter=merge %s", exclusions_file(private)), "--no-from0", filter,
           "--checksum", "--links", "--munge-links", "--whole-file", "--executability",
           "--chmod=Du+rwx,Fu+rw,a-st,go-w");
    /* An interrupted run may have left what the board no longer has. */
    APPEND(&argv, "--delete-excluded", "--delete-before", "--ignore-errors");
    APPEND(&argv, is_directory(previous) ? format("--link-dest=%s", previous) : NULL,
           isatty(STDOUT_FILENO) ? "--info=progress2" : NULL, format("--log-file=%s", log),
           "--log-file-format=", "--", transfer.top, format("%s/", root));
    int status = command_run(&(struct command){.argv = argv});
    if (status == PARTIAL && !failed_here(log))
        warn("%s could not read the paths above, so they were left out"
             "\n  fix: if a build needs one, run on the board: sudo chmod -R a+rX PATH",
             source);
    else if (status != DONE && status != VANISHED)
        fail_to_copy(status, &transfer);

    struct strings named = {0};
    EACH_STRING (path, private)
        strings_add(&named, is_one_of(path, "/etc/* /var/*") ? NULL : printable(path));
    if (named.count)
        printf("Left out, since not every user may read them: %s\n  If a build needs one, run there: sudo "
               "chmod -R a+rX PATH\n",
               some_of(named));
}
