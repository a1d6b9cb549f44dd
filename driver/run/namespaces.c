/* bubblewrap makes the namespaces, and we join them. So the command is our own child, and has our terminal,
   our open files and our signals. */
#include "run/root.h"

#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>

static bool setting_is(const char *path, const char *value)
{
    return starts_with(read_text(path, MEBIBYTE), format("%s\n", value));
}

static const char *remedy(void)
{
    if (setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1"))
        return format("AppArmor forbids them. Allow them to nvcc-cross alone with:\n    sed %s %s | sudo tee "
                      "/etc/apparmor.d/nvcc-cross && sudo apparmor_parser -r /etc/apparmor.d/nvcc-cross",
                      shell_quoted(format("s|/usr/bin/nvcc-cross|%s|", escaped(own_path(), "|&\\"))),
                      shell_quoted(shipped_path("apparmor/nvcc-cross")));
    if (setting_is("/proc/sys/kernel/unprivileged_userns_clone", "0"))
        return "allow them with: sudo sysctl kernel.unprivileged_userns_clone=1";
    if (setting_is("/proc/sys/user/max_user_namespaces", "0"))
        return "allow them with: sudo sysctl user.max_user_namespaces=1000";
    return "in Docker, use an image of the board's system as the container, which needs none; or run it with "
           "--security-opt seccomp=unconfined --security-opt apparmor=unconfined";
}

static const char *refusal(const char *answer)
{
    return format("the sysroot cannot be entered, as this machine allows no user namespace"
                  "\n  note: %s\n  fix: %s",
                  first_line(trimmed(answer)), remedy());
}

static const char *absence(void)
{
    return find_program("bwrap")
               ? NULL
               : "entering a sysroot needs bwrap on this machine\n  fix: install the package bubblewrap";
}

const char *namespaces_obstacle(void)
{
    if (absence())
        return absence();
    struct captured trial = command_capture(
        STRINGS(find_program("bwrap"), "--unshare-user", "--bind", "/", "/", helper_path("dispatch")), "",
        PROBE_SECONDS);
    return trial.status ? refusal(trial.text) : NULL;
}

static struct strings mount_options(const struct root *root, struct table *links, struct table *mounts)
{
    /* Nobody can list our folder, so that no search of the whole system finds this machine's files. */
    struct strings options = STRINGS("--dev-bind", root->path, "/", "--perms", "0111", "--tmpfs", INSIDE);
    APPEND(&options, "--dev-bind", "/", (PC_ROOT));
    EACH_ENTRY (link, links)
        APPEND(&options, "--symlink", link->value, link->key);
    EACH_STRING (folder, shared_folders(root))
        APPEND(&options, "--dev-bind", folder,
               journal_make_mount_point(root->path, folder, true) + strlen(root->path));
    EACH_ENTRY (mount, mounts) {
        const char *place =
            is_one_of(mount->key, "/proc/* /sys/*")
                ? mount->key
                : journal_make_mount_point(root->path, mount->key, is_directory(mount->value)) +
                      strlen(root->path);
        APPEND(&options, "--ro-bind", mount->value, place);
    }
    journal_make_mount_point(root->path, INSIDE, true);
    return options;
}

/* Root keeps every id, and so its rights to other users' files. Anybody else is root, with one id. */
static bool map_ids(pid_t process, const char *kind, unsigned own)
{
    struct strings ranges = STRINGS(geteuid() ? format("0 %u 1", own) : NULL);
    if (geteuid() == 0)
        EACH_STRING (line, strings_split(read_text(format("/proc/self/%s_map", kind), MEBIBYTE), "\n")) {
            struct strings words = strings_split(line, " ");
            strings_add(&ranges, format("%s %s %s", words.at[0], words.at[0], strings_last(words)));
        }
    int file = open(format("/proc/%d/%s_map", process, kind), O_WRONLY | O_CLOEXEC);
    bool is_mapped = file >= 0 && dprintf(file, "%s\n", strings_join(ranges, "\n")) > 0;
    close(file);
    return is_mapped;
}

static bool map_user(pid_t process)
{
    int file = geteuid() ? open(format("/proc/%d/setgroups", process), O_WRONLY | O_CLOEXEC) : -1;
    if (file >= 0 && (dprintf(file, "deny") < 0 || close(file) != 0))
        return false;
    return map_ids(process, "uid", geteuid()) && map_ids(process, "gid", getegid());
}

static const char *read_until(int file, char end)
{
    UT_string *text = buffer_new();
    for (char byte; read(file, &byte, 1) == 1;) {
        if (byte == end)
            return utstring_body(text);
        buffer_add_char(text, byte);
    }
    return NULL;
}

static _Noreturn void become_bubblewrap(struct strings options, int input, int output, const char *log)
{
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
    cleanup_disown();
    /* It closes the descriptors that it is given. */
    struct strings argv =
        STRINGS(find_program("bwrap"), "--unshare-user", "--uid", "0", "--gid", "0", "--info-fd",
                format("%d", dup(output)), "--userns-block-fd", format("%d", dup(input)));
    APPEND(&options, "--chdir", "/", format(PC_ROOT "%s", real_path(helper_path("dispatch"))));
    command_exec(&(struct command){.argv = strings_concat(argv, options)});
}

pid_t namespaces_start(const struct root *root, struct table *links, struct table *mounts, int *hold)
{
    if (absence())
        fail("%s", absence());
    struct strings options = mount_options(root, links, mounts);
    const char *log = scratch_path("bwrap.log");
    int input[2];
    int output[2];
    fflush(NULL);
    pid_t bubblewrap = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
    if (bubblewrap < 0)
        fail("cannot run bwrap: %s", strerror(errno));
    if (bubblewrap == 0)
        become_bubblewrap(options, input[0], output[1], log);
    close(input[0]);
    close(output[1]);

    pid_t holder = leading_number(after_marker(read_until(output[0], '}'), "\"child-pid\": "));
    bool is_mapped = holder && map_user(holder);
    const char *cause = strerror(errno);
    bool is_ready = is_mapped && write(input[1], "", 1) == 1 && read_until(output[0], 0);
    close(output[0]);
    *hold = input[1];
    if (is_ready)
        return holder;
    close(*hold);
    waitpid(bubblewrap, NULL, 0);
    const char *answer =
        holder && !is_mapped ? format("setting up the user's id: %s", cause) : read_text(log, MEBIBYTE);
    if (!is_mapped || namespaces_obstacle())
        fail("%s", refusal(answer ? answer : ""));
    fail("cannot enter %s\n  note: %s", root->path, answer ? trimmed(answer) : "");
}

void namespaces_join(pid_t holder)
{
    int user = open(format("/proc/%d/ns/user", holder), O_RDONLY | O_CLOEXEC);
    int mounts = open(format("/proc/%d/ns/mnt", holder), O_RDONLY | O_CLOEXEC);
    if (setns(user, CLONE_NEWUSER) != 0 || setns(mounts, CLONE_NEWNS) != 0)
        fail("%s", refusal(format("joining it: %s", strerror(errno))));
    close(user);
    close(mounts);
}

bool dispatcher_register(const struct cpu *cpu)
{
    /* An ELF header up to its machine: little-endian, and a program or a PIE. */
    const char *rule =
        format(":nvcc-cross:M::\\x7fELF\\x%02x\\x01\\x01%s\\x02\\x00\\x%02x\\x%02x:"
               "\\xff\\xff\\xff\\xff\\xff\\xff\\xff%s\\xfe\\xff\\xff\\xff:" RUN_FILES "/dispatch:PF",
               cpu->bits / 32, replace_all("000000000", "0", "\\x00"), cpu->machine & 0xff, cpu->machine >> 8,
               replace_all("000000000", "0", "\\x00"));
    if (mkdir(INSIDE "/binfmt", 0700) != 0 || mount("none", INSIDE "/binfmt", "binfmt_misc", 0, NULL) != 0)
        return false;
    int file = open(INSIDE "/binfmt/register", O_WRONLY | O_CLOEXEC);
    bool is_registered = file >= 0 && write(file, rule, strlen(rule)) > 0;
    close(file);
    return is_registered;
}
