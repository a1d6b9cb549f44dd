/* Runs a program on the board. That keeps a copy of each file that was sent, and gives each run a tree of
   hard links to them, so that runs do not disturb each other. A run that passes and writes nothing takes one
   session. */
#include "base/relatives.h"
#include "probe/cache.h"
#include "run/board.h"

#include <sys/file.h>
#include <sys/wait.h>

/* How a session ends, if not with 0. The program's own status is then in a file. */
enum { OUT_OF_DATE = 97, NO_ROOM = 98, HAS_OUTCOME = 99 };
/* sshd allows 10 sessions on a connection, and a signal takes one more. */
enum { MOST_RUNS = 8 };

/* FOLDER LIST RUN DIRECTORY [NAME=VALUE...] -- PROGRAM ARGUMENT...; with no more than those four, it only
   checks. tail ends when nobody reads its output any more, which is how the board hears that we are gone. */
static const char run_script[] =
    "exec 3>&2 2>/dev/null; list=$1/lists/$2 run=$1/runs/$3; "
    "leave() { cd /; rm -rf \"$run\"; exit \"$1\"; }; "
    "state() { find \"$run/tree\" -type f -printf '%T@ %s /%P\\0' | LC_ALL=C sort -z; }; "
    "cd \"$1/files\" && test -f \"$list\" || exit 97; mkdir -p \"$run/tree\" && cd \"$run/tree\" || exit 98; "
    "grep -z '/$' \"$list\" | xargs -0 -r mkdir -p -- || leave 98; cd \"$1/files\"; "
    "grep -zv '/$' \"$list\" | xargs -0 -r cp -al --parents -t \"$run/tree\" -- || leave 97; "
    "test -z \"$(find \"$run/tree\" -type f -newer \"$list\")\" || leave 97; test $# -gt 4 || leave 0; "
    "state >\"$run/before\" && echo $$ >\"$run/group\" && cd \"$run/tree$4\" || leave 98; shift 4; "
    "{ tail -f /dev/null; trap '' TERM; kill 0; sleep 2; cd /; rm -rf \"$run\"; kill -9 0; } </dev/null 3>&- "
    "& "
    "trap : HUP INT QUIT TERM USR1 USR2 ALRM; "
    "(while test \"$1\" != --; do export \"$1\"; shift; done; shift; exec \"$@\" 2>&3 3>&-); status=$?; "
    "kill -9 $!; trap '' TERM; kill 0; "
    "state | LC_ALL=C comm -z -13 \"$run/before\" - >\"$run/written\" || leave 98; "
    "test $status != 0 || test -s \"$run/written\" || leave 0; echo $status >\"$run/status\" || leave 98; "
    "exit 99";

/* Paths go as hexadecimal, since an answer is text. */
static const char outcome_script[] = "cd \"$1\" && echo \"status $(cat status)\" && od -An -v -tx1 written "
                                     "&& { test -s written || rm -rf \"$1\"; }";

struct run {
    const struct board *board;
    struct cargo cargo;
    const char *name;
    const char *folder; /* on the board */
    const char *list;   /* the name of the list of its files, which changes with any of them */
};

static _Noreturn void fail_lost(const struct board *board)
{
    fail("the connection to %s was lost, so the program's result is not known"
         "\n  fix: check the board and the network, and run it again",
         board->address);
}

static _Noreturn void fail_full(const struct board *board, const char *detail)
{
    fail("cannot write in %s on %s%s%s\n  fix: make room there; that folder can be deleted between runs",
         board->folder, board->address, *detail ? "\n  note: " : "", printable(detail));
}

static const char *null_ended_file(const char *name, struct strings paths)
{
    UT_string *text = buffer_new();
    EACH_STRING (path, paths)
        buffer_add_bytes(text, path, strlen(path) + 1);
    const char *file = scratch_path(name);
    if (!write_file(file, utstring_body(text), utstring_len(text), 0600))
        scratch_fail_to_write(file);
    return file;
}

static const char *relative(const char *path)
{
    return format(".%s", path);
}

static void transfer(const struct board *board, struct strings paths, const char *from, const char *to)
{
    struct strings command = board_rsync(board);
    APPEND(&command, "--from0",
           format("--files-from=%s", null_ended_file("paths", strings_mapped(paths, relative))),
           "--ignore-times", "--copy-links", "--perms", "--chmod=u+rw,a-st", "--no-implied-dirs", "--", from,
           to);
    struct captured result = paths.count ? command_capture(command, "", NO_TIME_LIMIT) : (struct captured){0};
    if (result.status != 0 &&
        command_capture(board_command(board, "true", NO_STRINGS), "", NO_TIME_LIMIT).status != 0)
        fail_lost(board);
    if (result.status != 0 && equal(from, "/"))
        fail_full(board, first_line(result.text));
    if (result.status != 0)
        fail("cannot fetch what the program wrote on %s\n  note: %s", board->address,
             printable(first_line(result.text)));
}

static const char *version_of(const char *path)
{
    return fingerprint_text(format("%s %s", path, ends_with(path, "/") ? "" : file_identity(path)));
}

/* The record holds the version of each file that the board has, and the name of each list. It outlasts a
   connection, since the board notices when it is wrong. */
static void bring_up_to_date(struct run *run, bool trusts_record)
{
    const struct board *board = run->board;
    struct strings paths = table_keys(run->cargo.files);
    struct strings versions = strings_mapped(paths, version_of);
    run->list = fingerprint_text(strings_join(versions, ""));
    const char *key = format("sent\n%s\n%s", board->address, board->folder);
    int lock = lock_directory(board->state, NULL);
    struct table *sent = NULL;
    EACH_STRING (line, strings_split(trusts_record ? cache_get_text(key) : NULL, "\n"))
        table_put(&sent, slice(line, strcspn(line, " ")), (void *)after_marker(line, " "));

    struct strings changed = {0};
    for (size_t i = 0; i < paths.count; i++)
        if (!ends_with(paths.at[i], "/") &&
            !equal(table_get(sent, fingerprint_text(paths.at[i])), versions.at[i])) {
            strings_add(&changed, paths.at[i]);
            table_put(&sent, fingerprint_text(paths.at[i]), (void *)versions.at[i]);
        }
    if (changed.count || !table_has(sent, run->list)) {
        transfer(board, changed, "/", board_path(format("%s/files/", board->folder)));
        const char *list = null_ended_file(run->list, strings_mapped(paths, relative));
        transfer(board, STRINGS(format("/%s", run->list)), format("%s/", directory_of(list)),
                 board_path(format("%s/lists/", board->folder)));
        table_put(&sent, run->list, "list");
        struct strings lines = {0};
        EACH_ENTRY (entry, sent)
            strings_add(&lines, format("%s %s", entry->key, (const char *)entry->value));
        cache_put_text(key, strings_join(strings_after(lines, lines.count > 200000 ? 100000 : 0), "\n"),
                       NO_STRINGS);
    }
    unlock_directory(lock);
}

static struct strings run_command(const struct run *run, bool only_checks)
{
    const struct cargo *cargo = &run->cargo;
    struct strings words = STRINGS(run->board->folder, run->list, run->name, cargo->directory);
    struct strings rest = strings_concat(
        cargo->variables,
        STRINGS(cargo->libraries.count ? format("LD_LIBRARY_PATH=%s", strings_join(cargo->libraries, ":"))
                                       : NULL,
                "--"));
    if (!only_checks)
        EACH_STRING (word, strings_concat(rest, cargo->argv))
            strings_add(&words, replace_all(word, RUN_MARK, format("%s/tree", run->folder)));
    return board_command(run->board, run_script, words);
}

/* ssh gets no signal, also none from the terminal. We send each to the program instead. */
static int run_session(const struct run *run)
{
    struct command ssh = {.argv = run_command(run, false)};
    sigset_t signals = passed_signals();
    pid_t child = delegate_start();
    if (child == 0) {
        for (int number = 1; number < NSIG; number++)
            if (number != SIGCHLD && sigismember(&signals, number))
                signal(number, SIG_IGN);
        command_exec(&ssh);
    }
    for (;;) {
        int status = 0;
        if (waitpid(child, &status, WNOHANG) != 0)
            return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        int received = sigwaitinfo(&signals, NULL);
        if (received <= 0 || received == SIGCHLD)
            continue;
        struct strings sending = board_command(run->board, "kill -s \"$2\" -- \"-$(cat \"$1/group\")\"",
                                               STRINGS(run->folder, sigabbrev_np(received)));
        /* It has not started yet, or the board is gone. */
        if (command_capture(sending, "", PROBE_SECONDS).status != 0) {
            kill(child, SIGKILL);
            exit(delegate_outcome(received));
        }
    }
}

static struct strings written_paths(const char *hexadecimal)
{
    UT_string *bytes = buffer_new();
    EACH_STRING (pair, strings_split(hexadecimal, BLANKS))
        buffer_add_char(bytes, (char)strtol(pair, NULL, 16));
    struct strings paths = {0};
    EACH_STRING (entry, strings_in(bytes))
        strings_add(&paths, strchr(entry, '/'));
    return paths;
}

/* Through a folder of ours, so that only what we have asked for reaches the user's. */
static void fetch_written(const struct run *run, struct strings written)
{
    struct strings paths = {0};
    EACH_STRING (path, written)
        strings_add(&paths, cargo_may_return(&run->cargo, path) ? path : NULL);
    const char *folder = directory_of(scratch_path("written"));
    transfer(run->board, paths, board_path(format("%s/tree/", run->folder)), format("%s/", folder));
    EACH_STRING (path, paths) {
        const char *arrived = format("%s%s", folder, path);
        struct mapping file = map_file(arrived);
        struct stat status = {0};
        stat(is_file(path) ? path : arrived, &status);
        if (!make_directories(directory_of(path), 0777) ||
            !write_file(real_path(path), file.bytes ? file.bytes : "", file.size, status.st_mode & 0777))
            fail("cannot write %s, which the program wrote on the board: %s", printable(path),
                 strerror(errno));
        unmap_file(file);
    }
    if (written.count)
        command_capture(board_command(run->board, "rm -rf \"$1\"", STRINGS(run->folder)), "", NO_TIME_LIMIT);
}

static int outcome(const struct run *run)
{
    struct captured answer =
        command_capture(board_command(run->board, outcome_script, STRINGS(run->folder)), "", NO_TIME_LIMIT);
    const char *text = after_marker(answer.text, "status ");
    if (answer.status != 0 || !text || !isdigit((unsigned char)*text))
        fail_lost(run->board);
    fetch_written(run, written_paths(after_marker(text, "\n")));
    /* The board's shell tells of a signal by this status. */
    int status = leading_number(text);
    return status > 128 && status <= 128 + SIGTERM ? delegate_outcome(status - 128) : status;
}

static void wait_for_turn(const struct board *board)
{
    for (int i = 0;; i++) {
        int slot =
            open(format("%s/run-%d", board->state, i % MOST_RUNS), O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
        if (slot < 0 || flock(slot, LOCK_EX | LOCK_NB) == 0)
            return;
        close(slot);
        if (i % MOST_RUNS == MOST_RUNS - 1)
            usleep(20000);
    }
}

int board_run(const struct context *context, const struct board *board, const char *program,
              struct strings argv)
{
    struct run run = {board, cargo_for(context, board, program, argv), fingerprint_text(own_run()), NULL,
                      NULL};
    run.folder = format("%s/runs/%s", board->folder, run.name);
    wait_for_turn(board);
    /* ssh takes the input even for a session that runs nothing, and a pipe cannot give it again. */
    struct stat input = {0};
    fstat(STDIN_FILENO, &input);
    off_t position = lseek(STDIN_FILENO, 0, SEEK_CUR);
    bool checks_first = S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode);
    int status = OUT_OF_DATE;
    for (int attempt = 0; attempt < 3 && status == OUT_OF_DATE; attempt++) {
        if (attempt)
            command_capture(board_command(board, MAKE_FOLDERS, STRINGS(board->folder)), "", NO_TIME_LIMIT);
        bring_up_to_date(&run, attempt == 0);
        lseek(STDIN_FILENO, position, SEEK_SET);
        status = checks_first ? command_capture(run_command(&run, true), "", NO_TIME_LIMIT).status : 0;
        status = status ? status : run_session(&run);
    }
    if (status == OUT_OF_DATE || status == NO_ROOM)
        fail_full(board, "");
    if (status != 0 && status != HAS_OUTCOME)
        fail_lost(board);
    return status ? outcome(&run) : 0;
}
