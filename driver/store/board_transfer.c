#include "store/board_copy.h"

#include <arpa/inet.h>

#define HOST_ALPHABET ALPHANUMERIC "._-"

static bool is_name(const char *text, const char *alphabet)
{
    return made_of(text, alphabet) && *text != '-';
}

static bool is_ipv6(const char *host)
{
    struct in6_addr address;
    const char *zone = after_marker(host, "%");
    return inet_pton(AF_INET6, slice(host, strcspn(host, "%")), &address) == 1 &&
           (!zone || made_of(zone, HOST_ALPHABET));
}

/* The board's root as an argument of rsync. Fails on anything that rsync or ssh would read as more than a
   name. */
static const char *address_for_rsync(const char *address)
{
    const char *at = strrchr(address, '@');
    const char *host = at ? at + 1 : address;
    const char *login = slice(address, (size_t)(host - address));
    const char *literal = *host == '[' && ends_with(host, "]") ? slice(host + 1, strlen(host) - 2) : host;
    bool has_valid_user = !at || is_name(slice(address, (size_t)(at - address)), HOST_ALPHABET "@+");
    if (has_valid_user && is_ipv6(literal))
        return format("%s[%s]:/", login, literal);
    if (!has_valid_user || !is_name(host, HOST_ALPHABET))
        fail("--cross-from takes [USER@]HOST, not '%s'"
             "\n  fix: for a port or anything else, name a Host of ~/.ssh/config",
             address);
    return format("%s:/", address);
}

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

void transfer_check(const char *address)
{
    address_for_rsync(address);
    if (!find_program("rsync"))
        fail("--cross-from needs rsync on this machine\n  fix: install the package rsync");
    if (!environment("RSYNC_RSH") && !find_program("ssh"))
        fail("--cross-from needs ssh on this machine\n  fix: install the package openssh-client");
}

static struct command rsync_command(const char *address, const char *root, const char *previous,
                                    const char *log)
{
    /* With the root as the only source, no path leads through a symlink, on either side. Owners, devices
       and special modes are not asked for, nor are times: a file can change and keep its size and time. */
    struct strings argv =
        STRINGS(find_program("rsync"), "--recursive", "--no-inc-recursive", "--checksum", "--links",
                "--munge-links", "--whole-file", "--chmod=Du+rwx,Fu+rw,a-st,go-w",
                format("--filter=merge %s", shipped_path("rules/board.rsync-filter")));
    /* An interrupted run may have left what the board no longer has. */
    APPEND(&argv, "--delete-excluded", "--delete-before", "--ignore-errors");
    APPEND(&argv, is_directory(previous) ? format("--link-dest=%s", previous) : NULL,
           isatty(STDOUT_FILENO) ? "--info=progress2" : NULL, format("--log-file=%s", log),
           "--log-file-format=", "--", address_for_rsync(address), format("%s/", root));
    return (struct command){.argv = argv};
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

static const char *advice(int status, const char *address, const char *root)
{
    if (status == NO_COMMAND)
        return "the board has no rsync, so run there: sudo apt install rsync";
    if (status == NO_SSH || status == NO_STREAM)
        return format("check that 'ssh %s rsync --version' works; the board needs the packages "
                      "openssh-server and rsync",
                      replace_all(replace_all(address, "[", ""), "]", ""));
    if (status == FILE_ERROR || status == PARTIAL)
        return format("see rsync's message, and check that there is room in %s", root);
    return "see rsync's message";
}

void transfer_run(const char *address, const char *root, const char *previous)
{
    const char *log = scratch_path("rsync.log");
    struct command command = rsync_command(address, root, previous, log);
    int status = command_run(&command);
    if (status == PARTIAL && !failed_here(log))
        warn("%s could not read the paths above, so they were left out"
             "\n  fix: if a build needs one, run on the board: sudo chmod -R a+rX PATH",
             address);
    else if (status != DONE && status != VANISHED)
        fail("cannot copy from %s (rsync ended with %d)\n  fix: %s", address, status,
             advice(status, address, root));
}
