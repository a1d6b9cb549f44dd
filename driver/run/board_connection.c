#include "base/relatives.h"
#include "base/ssh.h"
#include "run/board.h"
#include "store/board_copy.h"
#include "verify/verdict.h"

#include <sys/socket.h>
#include <sys/un.h>

/* $1 is the name of our folder. Files that no run has used for two weeks go. */
static const char greeting[] =
    "folder=$HOME/.cache/nvcc-cross/$1; set -- \"$folder\"; " MAKE_FOLDERS " || exit; "
    "exec 2>/dev/null; cd \"$folder\"; "
    "find runs -mindepth 1 -maxdepth 1 -mtime +1 -exec rm -rf {} +; find files lists -type f -ctime +14 "
    "-delete; "
    "echo; echo \"folder $folder\"; echo \"cpu $(uname -m)\"; echo \"kernel $(uname -r)\"; "
    "echo \"page-size $(getconf PAGESIZE)\"; echo \"rsync $(command -v rsync)\"; "
    "echo \"compatible $(tr '\\0' ' ' </sys/firmware/devicetree/base/compatible)\"; "
    "echo \"model $(tr -d '\\0' </sys/firmware/devicetree/base/model)\"; echo \"l4t $(head -n 1 "
    "/etc/nv_tegra_release)\"; "
    "echo \"system $(. /etc/os-release && echo \"$ID$VERSION_ID\")\"; echo \"glibc $(getconf "
    "GNU_LIBC_VERSION)\"; "
    "echo \"libraries $(/sbin/ldconfig -p | sed -n 's/^\\t\\([^ ]*\\) .*/\\1/p' | tr '\\n' ' ')\"";

const char *board_fact(const struct board *board, const char *key)
{
    const char *value = after_marker(board->facts, format("\n%s ", key));
    return value && *trimmed(first_line(value)) ? printable(trimmed(first_line(value))) : NULL;
}

static const char *socket_of(const struct board *board)
{
    return format("%s/ssh", board->state);
}

/* The connection has the user's settings. Without it, a session must fail, and not make another. */
static struct strings session(const struct board *board)
{
    return STRINGS(board->ssh, "-F", "/dev/null", "-S", socket_of(board), "-o", "ProxyCommand=false", "-o",
                   "LogLevel=QUIET", "-T");
}

static const char *remote_line(const char *script, struct strings arguments)
{
    /* A session of its own, so that the script can signal all that it has started. */
    return format("exec setsid -w sh -c %s",
                  shell_words(strings_concat(STRINGS(script, "nvcc-cross"), arguments)));
}

struct strings board_command(const struct board *board, const char *script, struct strings arguments)
{
    return strings_concat(session(board), STRINGS("board", remote_line(script, arguments)));
}

struct strings board_rsync(const struct board *board)
{
    /* It knows quotes, and a quote twice for a quote. */
    struct strings words = {0};
    EACH_STRING (word, session(board))
        strings_add(&words, format("'%s'", replace_all(word, "'", "''")));
    return STRINGS(board->rsync, "--protect-args", format("--rsh=%s", strings_join(words, " ")));
}

const char *board_path(const char *path)
{
    return format("board:%s", path);
}

static bool is_connected(const struct board *board)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", socket_of(board));
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool answers = connect(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return answers;
}

static const char *own_identity(void)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const char *machine = read_text("/etc/machine-id", MEBIBYTE);
    return fingerprint_text(format("%s %s %u %s", host, machine ? machine : "", geteuid(),
                                   environment("HOME") ? environment("HOME") : ""));
}

static const char *private_folder(void)
{
    EACH_STRING (place, STRINGS(environment("XDG_RUNTIME_DIR"), environment("TMPDIR"), "/tmp")) {
        const char *folder = format("%s/nvcc-cross-%u", absolute_path(place), geteuid());
        struct stat status;
        if (is_socket_path(format("%s/0123456789abcdef/ssh", folder)) &&
            (mkdir(folder, 0700) == 0 || errno == EEXIST) && lstat(folder, &status) == 0 &&
            S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & 077))
            return folder;
    }
    fail("there is no private place for the connection to the board\n  fix: set XDG_RUNTIME_DIR to a folder "
         "of your own");
}

static void open_connection(struct board *board, const char *lifetime)
{
    const char *address = address_for_ssh(board->address);
    unlink(socket_of(board));
    struct strings command = STRINGS(board->ssh, "-M", "-S", socket_of(board), "-T", "-x", "-a");
    EACH_STRING (option, STRINGS(format("ControlPersist=%s", lifetime), "ServerAliveInterval=5",
                                 "ServerAliveCountMax=6", "ConnectTimeout=30", "ClearAllForwardings=yes",
                                 "RemoteCommand=none"))
        APPEND(&command, "-o", option);
    APPEND(&command, "--", address, remote_line(greeting, STRINGS(own_identity())));
    struct captured answer = command_capture(command, "", NO_TIME_LIMIT);
    board->facts = answer.text;
    if (answer.status != 0 || !board_fact(board, "folder")) {
        board_disconnect(board);
        fail("cannot run anything on %s\n  note: %s\n  fix: check that 'ssh %s true' works, and that there "
             "is room in its ~/.cache",
             board->address, printable(first_line(trimmed(answer.text))), address);
    }
    write_text(format("%s/facts", board->state), board->facts);
}

static const char *difference(const struct context *context, const struct board *board)
{
    const struct target *target = context->target;
    const struct system *system = context->is_system_known ? context->systems : NULL;
    const struct target *found =
        device_tree_board(context->rules, strings_split(board_fact(board, "compatible"), " "), "");
    if (found && target->gpu.number && found->gpu.number != target->gpu.number &&
        found->gpu.number != gpu_other_number(target->gpu.number))
        return format("a %s, with an %s GPU", found->name, gpu_name(found->gpu));
    const char *l4t = l4t_release(board_fact(board, "l4t"));
    if (l4t && system && system->l4t.count && !strings_contain(system->l4t, l4t)) {
        const struct system *own = system_listing(&context->rules->systems, "l4t", l4t);
        return format("on %s", own ? own->description : format("L4T %s", l4t));
    }
    const char *os = board_fact(board, "system");
    if (os && system && system->os_release.count && !strings_contain(system->os_release, os) &&
        !strings_contain(system->os_release, slice(os, strcspn(os, "."))))
        return format("on %s", os);
    return NULL;
}

static struct board *connect_in(const struct context *context, const char *name, const char *lifetime)
{
    const char *address = context->settings.on;
    address_check(address, "--cross-on");
    struct board *board =
        BOXED(struct board, .address = address, require_program("ssh", "openssh-client", "--cross-on"),
              require_program("rsync", "rsync", "--cross-on"));
    board->state = format("%s/%s", private_folder(),
                          fingerprint_text(format("%s %s %s %s", board->ssh, address, own_identity(), name)));
    make_directories(board->state, 0700);
    /* Of parallel tests, the first opens it. */
    int lock = lock_directory(board->state, NULL);
    board->facts = is_connected(board) ? read_text(format("%s/facts", board->state), 16 * MEBIBYTE) : NULL;
    if (!board->facts)
        open_connection(board, lifetime);
    unlock_directory(lock);
    board->folder = board_fact(board, "folder");

    const char *cpu = board_fact(board, "cpu");
    const char *problem = NULL;
    if (platform_of_triple(cpu ? cpu : "").cpu != context->target->platform.cpu)
        problem =
            format("%s is %s, but the target %s is %s\n  fix: check the host", address,
                   cpu ? cpu : "of no known CPU", context->target->name, context->target->platform.cpu->name);
    else if (!board_fact(board, "rsync"))
        problem = format("%s has no rsync\n  fix: run there: sudo apt install rsync", address);
    const char *other = difference(context, board);
    /* The next run then asks the board again. */
    if (problem || (other && !check_is_allowed(context->settings.allow, CHECK_PLATFORM)))
        board_disconnect(board);
    if (problem)
        fail("%s", problem);
    if (other)
        refuse(context->settings.allow, CHECK_PLATFORM,
               "%s is %s, but the target is %s\n  fix: check the host, and --cross-target", address, other,
               target_and_system(context));
    return board;
}

struct board *board_connect(const struct context *context)
{
    return connect_in(context, "", "10m");
}

/* Inside, ssh could not open it again: the user's settings count on this machine's programs and /etc. */
struct board *board_connect_for_inside(const struct context *context)
{
    struct board *board = connect_in(context, own_run(), "12h");
    cleanup_directory(board->state);
    return board;
}

void board_disconnect(const struct board *board)
{
    command_capture(strings_concat(session(board), STRINGS("-O", "exit", "board")), "", PROBE_SECONDS);
}

/* A script of that name would look for the real one in the sysroot. */
static const char *real_program(const char *name)
{
    EACH_STRING (path, strings_wrapped("", program_directories(), format("/%s", name)))
        if (binary_cpu(path))
            return real_path(path);
    return find_program(name);
}

struct strings board_words_inside(const struct board *board, const struct root *root,
                                  struct strings own_command)
{
    struct strings words = STRINGS(real_path("."), own_command.at[0], OWN_STEP_OPTION, "on-board",
                                   board->address, path_inside(root, real_program("ssh")),
                                   path_inside(root, real_program("rsync")), board->state);
    strings_extend(&words, strings_after(own_command, 1));
    APPEND(&words, format("--cross-sysroot=" PC_ROOT "%s", root->path), "--");
    return words;
}

struct board *board_from_words(struct strings words)
{
    struct board *board = BOXED(struct board, .address = words.at[0], words.at[1], words.at[2], words.at[3]);
    board->facts = read_user_text(format("%s/facts", board->state), "file", 16 * MEBIBYTE);
    board->folder = board_fact(board, "folder");
    return board;
}
