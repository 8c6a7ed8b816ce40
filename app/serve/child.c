/* Running this program again, with no shell between. */
#include "server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORDS = MOST_SETTINGS + 32,
    KEPT_BYTES = 65536, /* of a log */
    POLLS_IN_SECOND = 200
};

/* A session of its own keeps the terminal's Ctrl-C from it, which would count as a second signal.
 * If the server dies, it stops at a checkpoint. That signal can come once for each of the server's
 * threads, so it is not SIGTERM. */
static _Noreturn void become(char *const *words, int log, pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    const int nothing = open("/dev/null", O_RDONLY);
    if (setsid() >= 0 && prctl(PR_SET_PDEATHSIG, SIGUSR1) == 0 && getppid() == parent &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
        closefrom(STDERR_FILENO + 1);
        execv("/proc/self/exe", words);
    }
    _exit(EXIT_FAILURE);
}

pid_t start_child(const json_t *words, int log)
{
    const size_t count = json_array_size(words);
    char *list[MOST_WORDS + 2] = {"arenite"};
    if (count == 0 || count > MOST_WORDS || log < 0)
        return -1;
    for (size_t n = 0; n < count; n++)
        list[n + 1] = (char *)json_string_value(json_array_get(words, n));
    const pid_t parent = getpid(), child = fork();
    if (child == 0)
        become(list, log, parent);
    return child;
}

json_t *read_lines(int descriptor)
{
    json_t *lines = json_array();
    const off_t size = descriptor >= 0 ? lseek(descriptor, 0, SEEK_END) : 0;
    const off_t first = size > KEPT_BYTES ? size - KEPT_BYTES : 0;
    char text[KEPT_BYTES];
    const ssize_t count = size > 0 ? pread(descriptor, text, sizeof text, first) : 0;
    const char *line = text, *end;
    for (; count > 0 && (end = memchr(line, '\n', text + count - line)); line = end + 1)
        if (line > text || first == 0)
            json_array_append_new(lines, json_stringn(line, end - line));
    return lines;
}

int ask_child(const json_t *words, int seconds, json_t **lines)
{
    const int log = memfd_create("log", MFD_CLOEXEC);
    const pid_t child = start_child(words, log);
    int outcome = 0;
    for (int polls = 0; child > 0 && waitpid(child, &outcome, WNOHANG) == 0; polls++) {
        if (polls == seconds * POLLS_IN_SECOND)
            kill(child, SIGKILL);
        usleep(1000000 / POLLS_IN_SECOND);
    }
    *lines = read_lines(log);
    if (log >= 0)
        close(log);
    return child > 0 && WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
}
