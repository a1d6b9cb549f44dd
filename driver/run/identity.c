/* Who a process is inside. */
#include "run/programs.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static bool write_setting(const char *path, const char *text)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool is_written = file >= 0 && write(file, text, strlen(text)) >= 0;
    close(file);
    return is_written;
}

bool become_user(uid_t user, gid_t group)
{
    const char *users = format("%u %u 1", user, geteuid());
    const char *groups = format("%u %u 1", group, getegid());
    return unshare(CLONE_NEWUSER) == 0 && write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/uid_map", users) && write_setting("/proc/self/gid_map", groups);
}

void pretend_ownership(void)
{
    static const unsigned calls[] = {
#ifdef SYS_chown
        SYS_chown,    SYS_lchown,
#endif
        SYS_fchown,   SYS_fchownat,  SYS_setuid,    SYS_setgid,    SYS_setreuid,
        SYS_setregid, SYS_setresuid, SYS_setresgid, SYS_setgroups,
    };
    enum { CALLS = COUNT(calls) };
    struct sock_filter filter[CALLS + 3] = {
        [0] = BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        [CALLS + 1] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        [CALLS + 2] = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO), /* which is 0 */
    };
    for (size_t i = 0; i < CALLS; i++)
        filter[i + 1] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, calls[i], CALLS - i, 0);
    /* The flag keeps older kernels from slowing down all that runs under a filter. */
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
            &(struct sock_fprog){COUNT(filter), filter});
}

bool become_root(void)
{
    if (geteuid() == 0)
        return true;
    if (!become_user(0, 0))
        return false;
    pretend_ownership();
    return true;
}
