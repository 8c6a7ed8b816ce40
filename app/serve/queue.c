/* The jobs. Each has a folder with its job.json, its log, its progress and its results. */
#include "server.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

job_path path_in_job(const json_t *entry, const char *name)
{
    job_path path;
    snprintf(path.text, sizeof path.text, JOBS_FOLDER "/%04lld%s%s",
             json_integer_value(json_object_get(entry, "id")), *name ? "/" : "", name);
    return path;
}

bool job_is(const json_t *entry, const char *state)
{
    const char *own = json_string_value(json_object_get(entry, "state"));
    return own && strcmp(own, state) == 0;
}

bool set_job_state(json_t *entry, const char *state)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    json_object_set_new(entry, "state", json_string(state));
    json_object_set_new(entry, "since", json_real((double)now.tv_sec + 1e-9 * (double)now.tv_nsec));
    const job_path path = path_in_job(entry, "job.json");
    new_file file = begin_file(path.text);
    const bool is_whole =
        file.descriptor >= 0 && json_dumpfd(entry, file.descriptor, JSON_INDENT(2)) == 0;
    return finish_file(&file, path.text, is_whole, true) == 0;
}

/* ---- Starting the server ---- */

/* The server makes none, and one might lead a job's results out of the folder. */
static bool holds_link(const char *folder)
{
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    const FTSENT *entry = NULL;
    while (walk && (entry = fts_read(walk)) && entry->fts_info != FTS_SL &&
           entry->fts_info != FTS_SLNONE)
        continue;
    if (walk)
        fts_close(walk);
    return entry != NULL;
}

static void load_job(queue *jobs, json_int_t id)
{
    json_t *named = json_pack("{sI}", "id", id);
    const job_path path = path_in_job(named, "job.json");
    json_t *entry =
        holds_link(path_in_job(named, "").text) ? NULL : json_load_file(path.text, 0, NULL);
    json_decref(named);
    json_int_t own_id = 0;
    const char *state, *kind, *input;
    int version = 0;
    if (json_unpack(entry, "{si sI ss s{ss ss}}", "format_version", &version, "id", &own_id,
                    "state", &state, "order", "kind", &kind, "input", &input) != 0 ||
        version != 1 || own_id != id) {
        fprintf(stderr,
                "warning: %s cannot be read, or its folder holds a link; the job is left out\n",
                path.text);
        json_decref(entry);
        return;
    }
    if (job_is(entry, "running"))
        set_job_state(entry, "interrupted");
    json_array_append_new(jobs->jobs, entry);
}

static int number_of(const struct dirent *entry)
{
    return (int)strtol(entry->d_name, NULL, 10);
}

static int is_of_job(const struct dirent *entry)
{
    const size_t digits = strspn(entry->d_name, "0123456789");
    return digits < 10 && !entry->d_name[digits];
}

static int by_number(const struct dirent **a, const struct dirent **b)
{
    return number_of(*a) - number_of(*b);
}

/* The lock on the folder lasts as long as the process. */
const char *open_queue(server *own)
{
    queue *jobs = &own->queue;
    mkdir(JOBS_FOLDER, 0777);
    const int folder = open(JOBS_FOLDER, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return "cannot make the folder " JOBS_FOLDER " there, or it is a link";
    if (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return "another workbench is serving it";
    struct dirent **names = NULL;
    const int count = scandir(JOBS_FOLDER, &names, is_of_job, by_number);
    jobs->jobs = json_array();
    for (int n = 0; n < count; n++) {
        if (number_of(names[n]) > jobs->last_id)
            load_job(jobs, jobs->last_id = number_of(names[n]));
        free(names[n]);
    }
    free(names);
    return jobs->jobs && count >= 0 ? NULL : "cannot list the jobs";
}

/* ---- Running ---- */

static void fail(json_t *entry, const char *problem)
{
    json_object_set_new(entry, "problem", json_string(problem));
    set_job_state(entry, "failed");
}

static void launch(server *own, json_t *entry, int log)
{
    char problem[512] = "cannot start the job";
    json_t *words =
        words_of_order(own->context, json_object_get(entry, "order"), problem, sizeof problem);
    const char *kind = json_string_value(json_array_get(words, 0));
    json_array_append_new(words, json_pack("s+", "--output=", path_in_job(entry, "results").text));
    json_array_append_new(words,
                          json_pack("s+", "--progress-file=", path_in_job(entry, "progress").text));
    if (kind && strcmp(kind, "sens") != 0 && json_is_true(json_object_get(entry, "resumes")))
        json_array_append_new(words, json_string("--resume"));
    unlink(path_in_job(entry, "progress").text);
    own->queue.child = ftruncate(log, 0) == 0 ? start_child(words, log) : -1;
    json_decref(words);
    if (own->queue.child < 0) {
        fail(entry, problem);
        return;
    }
    own->queue.running = entry;
    own->queue.signals_sent = 0;
    set_job_state(entry, "running");
}

/* The child inherits the log's lock. So a job waits for a process of its own that has outlived an
 * earlier server. */
static void start_job(server *own, json_t *entry)
{
    if (holds_link(path_in_job(entry, "").text)) {
        json_object_set_new(entry, "problem", json_string("the job's folder holds a link"));
        json_object_set_new(entry, "state", json_string("failed"));
        return;
    }
    const int log =
        open(path_in_job(entry, "log").text, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0) {
        fail(entry, "cannot write the job's log");
        return;
    }
    if (flock(log, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        launch(own, entry, log);
    close(log);
}

/* It is asked first, and killed at the second time. */
void stop_running_job(queue *jobs, const char *state)
{
    jobs->stopped_state = state;
    kill(jobs->child, jobs->signals_sent++ == 0 ? SIGTERM : SIGKILL);
}

static void conclude_job(queue *jobs, int outcome)
{
    json_t *entry = jobs->running;
    jobs->running = NULL;
    json_object_set_new(entry, "exit_status",
                        WIFEXITED(outcome) ? json_integer(WEXITSTATUS(outcome)) : json_null());
    if (WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0)
        set_job_state(entry, "done");
    else if (jobs->signals_sent > 0)
        set_job_state(entry, jobs->stopped_state);
    else if (WIFSIGNALED(outcome))
        fail(entry, WTERMSIG(outcome) == SIGKILL ? "it was killed, maybe for want of memory"
                                                 : strsignal(WTERMSIG(outcome)));
    else
        set_job_state(entry, "failed");
}

static double since(const json_t *entry)
{
    return json_number_value(json_object_get(entry, "since"));
}

void tend_queue(server *own, bool goes_on)
{
    queue *jobs = &own->queue;
    int outcome;
    if (jobs->running && waitpid(jobs->child, &outcome, WNOHANG) == jobs->child)
        conclude_job(jobs, outcome);
    json_t *next = NULL;
    for (size_t n = 0; goes_on && !jobs->running && n < json_array_size(jobs->jobs); n++) {
        json_t *entry = json_array_get(jobs->jobs, n);
        if (job_is(entry, "waiting") && (!next || since(entry) < since(next)))
            next = entry;
    }
    if (next)
        start_job(own, next);
}
