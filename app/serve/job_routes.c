/* The requests about jobs. None sends while it holds the queue's lock. */
#include "server.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns a status that is a refusal from 400 on. */
typedef int job_action(request *asked, json_t *entry, size_t place);

/* Gives a copy of the job after the action. */
static int act_on_job(request *asked, job_action *action, json_t **copy)
{
    queue *jobs = &asked->server->queue;
    int status = note(asked, 404, "there is no job %lld", asked->id);
    *copy = NULL;
    pthread_mutex_lock(&jobs->lock);
    for (size_t n = 0; n < json_array_size(jobs->jobs); n++) {
        json_t *entry = json_incref(json_array_get(jobs->jobs, n));
        if (json_integer_value(json_object_get(entry, "id")) == asked->id) {
            const bool is_inside =
                arn_context_allows(asked->server->context, path_in_job(entry, "").text);
            status = !is_inside ? note(asked, 403, "the job's folder leads out of the served one")
                     : action   ? action(asked, entry, n)
                                : 200;
            *copy = status < 400 ? json_deep_copy(entry) : NULL;
        }
        json_decref(entry);
    }
    pthread_mutex_unlock(&jobs->lock);
    return status;
}

static json_t *lines_in_job(const json_t *entry, const char *name)
{
    const int file =
        open(path_in_job(entry, name).text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    json_t *lines = read_lines(file);
    if (file >= 0)
        close(file);
    return lines;
}

static void add_progress(json_t *entry)
{
    json_t *lines = job_is(entry, "running") ? lines_in_job(entry, "progress") : NULL;
    const char *line = json_string_value(json_array_get(lines, 0));
    if (line) {
        char *text;
        const double done = strtod(line, &text);
        text += strspn(text, " ");
        size_t length = strlen(text);
        while (length > 0 && text[length - 1] == ' ')
            length--;
        json_object_set_new(entry, "progress",
                            json_pack("{sf ss%}", "done", done, "text", text, length));
    }
    json_decref(lines);
}

static int answer_with_job(request *asked, job_action *action)
{
    json_t *entry;
    const int status = act_on_job(asked, action, &entry);
    if (status >= 400)
        return send_problem(asked, status);
    add_progress(entry);
    json_object_set_new(entry, "messages", lines_in_job(entry, "log"));
    return send_json(asked, status, entry);
}

int list_jobs(request *asked)
{
    queue *jobs = &asked->server->queue;
    pthread_mutex_lock(&jobs->lock);
    json_t *all = json_deep_copy(jobs->jobs);
    pthread_mutex_unlock(&jobs->lock);
    for (size_t n = 0; n < json_array_size(all); n++)
        add_progress(json_array_get(all, n));
    return send_json(asked, 200, json_pack("{so}", "jobs", all));
}

int show_job(request *asked)
{
    return answer_with_job(asked, NULL);
}

/* ---- Changes ---- */

static int enqueue(request *asked, json_t *entry)
{
    const json_t *all = asked->server->queue.jobs;
    int waiting = 0;
    for (size_t n = 0; n < json_array_size(all); n++)
        waiting += job_is(json_array_get(all, n), "waiting");
    if (waiting >= MOST_WAITING)
        return note(asked, 429, "%d jobs are waiting, which is the limit", MOST_WAITING);
    return set_job_state(entry, "waiting") ? 200
                                           : note(asked, 507, "cannot write the job's folder");
}

int add_job(request *asked)
{
    queue *jobs = &asked->server->queue;
    json_t *order;
    int status = read_object(asked, &order);
    if (status != 0)
        return send_problem(asked, status);
    json_t *words =
        words_of_order(asked->server->context, order, asked->problem, sizeof asked->problem);
    if (!words) {
        json_decref(order);
        return send_problem(asked, 400);
    }
    json_decref(words);

    pthread_mutex_lock(&jobs->lock);
    json_t *entry =
        json_pack("{si sI so}", "format_version", 1, "id", jobs->last_id + 1, "order", order);
    while (entry &&
           faccessat(AT_FDCWD, path_in_job(entry, "").text, F_OK, AT_SYMLINK_NOFOLLOW) == 0)
        json_object_set_new(entry, "id", json_integer(++jobs->last_id + 1));
    status = entry ? enqueue(asked, entry) : note(asked, 500, "out of memory");
    if (status < 400 && json_array_append_new(jobs->jobs, json_deep_copy(entry)) == 0)
        jobs->last_id++;
    pthread_mutex_unlock(&jobs->lock);
    if (status < 400)
        return send_json(asked, 201, entry);
    json_decref(entry);
    return send_problem(asked, status);
}

static int cancel(request *asked, json_t *entry, size_t place)
{
    (void)place;
    if (entry == asked->server->queue.running)
        stop_running_job(&asked->server->queue, "cancelled");
    else if (job_is(entry, "waiting"))
        set_job_state(entry, "cancelled");
    else
        return note(asked, 409, "the job has ended");
    return 200;
}

static int resume(request *asked, json_t *entry, size_t place)
{
    (void)place;
    if (job_is(entry, "waiting") || job_is(entry, "running") || job_is(entry, "done"))
        return note(asked, 409, "only a job that was cut short can be resumed");
    json_object_set_new(entry, "resumes", json_true());
    json_object_del(entry, "problem");
    json_object_del(entry, "exit_status");
    return enqueue(asked, entry);
}

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *place)
{
    (void)found, (void)kind, (void)place;
    return remove(path);
}

static int discard(request *asked, json_t *entry, size_t place)
{
    if (entry == asked->server->queue.running)
        return note(asked, 409, "the job is running; cancel it first");
    const job_path folder = path_in_job(entry, "");
    if (access(folder.text, F_OK) == 0 &&
        nftw(folder.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        return note(asked, 500, "cannot remove all of %s", folder.text);
    json_array_remove(asked->server->queue.jobs, place);
    return 200;
}

int cancel_job(request *asked)
{
    return answer_with_job(asked, cancel);
}

int resume_job(request *asked)
{
    return answer_with_job(asked, resume);
}

int remove_job(request *asked)
{
    return answer_with_job(asked, discard);
}

/* ---- Results ---- */

static int find_results(request *asked, job_path *folder)
{
    json_t *entry;
    const int status = act_on_job(asked, NULL, &entry);
    *folder = path_in_job(entry, "results");
    json_decref(entry);
    return status < 400 ? check_path(asked, folder->text) : status;
}

int list_job_files(request *asked)
{
    job_path folder;
    const int status = find_results(asked, &folder);
    return status != 0 ? send_problem(asked, status) : send_listing(asked, folder.text);
}

static void send_answer(void *asked, const char *text, size_t length)
{
    send_text(asked, 200, "application/json", text, length);
}

int query_job(request *asked)
{
    job_path folder;
    const int refusal = find_results(asked, &folder);
    if (refusal != 0)
        return send_problem(asked, refusal);
    const char *given = asked->info->query_string ? asked->info->query_string : "";
    char parameters[512], query[sizeof parameters + 32];
    if (mg_url_decode(given, (int)strlen(given), parameters, sizeof parameters, 0) < 0)
        return REFUSE(asked, 414, "the query is too long");
    snprintf(query, sizeof query, "%.30s?%s", asked->rest, parameters);

    arn_context *context = arn_context_create();
    if (!context)
        return send_json(asked, 500, NULL);
    arn_status status = arn_context_confine(context, ".");
    if (status == ARN_OK)
        status = arn_view_query(context, folder.text, query, send_answer, asked);
    const int code = status == ARN_OK ? 200
                                      : REFUSE(asked, status == ARN_BAD_INPUT ? 404 : 500, "%s",
                                               arn_context_message(context));
    arn_context_destroy(context);
    return code;
}
