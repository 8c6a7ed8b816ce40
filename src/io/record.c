#include "io/record.h"

#include "io/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Rises when a member changes its meaning or goes, not when one is added. */
enum {
    FORMAT_VERSION = 1
};

static const char *const STATUS_NAMES[] = {
    [ARN_OK] = "ok",
    [ARN_BAD_INPUT] = "bad_input",
    [ARN_NO_CONVERGENCE] = "no_convergence",
    [ARN_NO_MEMORY] = "no_memory",
    [ARN_IO_ERROR] = "io_error",
    [ARN_UNAVAILABLE] = "unavailable",
    [ARN_STOPPED] = "stopped",
};

#define FINGERPRINT "%016" PRIx64

void arn_record_open(arn_json *json, arn_context *context, const char *folder, const char *command,
                     bool is_running, arn_status status)
{
    if (is_running)
        arn_remove_file(context, folder, ARN_REPORT_NAME); /* a failure shows in run.json too */
    arn_json_open(json, context, folder, "run.json");
    arn_json_number(json, "format_version", FORMAT_VERSION);
    arn_json_string(json, "arenite_version", arn_version());
    arn_json_string(json, "command", command);
    arn_json_string(json, "status", is_running ? "running" : STATUS_NAMES[status]);
    if (status != ARN_OK)
        arn_json_string(json, "message", arn_context_message(context));
}

void arn_record_fingerprint(arn_json *json, uint64_t fingerprint)
{
    char text[20];
    snprintf(text, sizeof text, FINGERPRINT, fingerprint);
    arn_json_string(json, "fingerprint", text);
}

static void write_split(arn_json *json, const arn_split *split)
{
    const arn_traffic traffic = arn_split_traffic(split);
    arn_json_begin_object(json, "split");
    arn_json_number(json, "ranks", arn_split_size(split));
    arn_json_number(json, "reductions", traffic.reductions);
    arn_json_number(json, "exchanges", traffic.exchanges);
    arn_json_number(json, "messages", traffic.messages);
    arn_json_number(json, "bytes_sent", traffic.bytes);
    arn_json_end_object(json);
}

void arn_record_machine(arn_json *json, const arn_backend *backend, arn_device_kind kind,
                        const arn_device_usage *usage)
{
    arn_json_begin_object(json, "device");
    arn_json_string(json, "kind", arn_device_kind_name(kind));
    arn_json_string(json, "instruction_set", arn_instruction_set_name(backend->instruction_set));
    if (backend->device) {
        arn_json_string(json, "name", backend->device->name);
        arn_json_number(json, "index", backend->device->index);
        arn_json_number(json, "launches", usage->launches);
        arn_json_number(json, "waits", usage->waits);
        arn_json_number(json, "bytes_moved", usage->bytes_moved);
        arn_json_number(json, "most_bytes_held", usage->most_bytes_held);
    }
    arn_json_end_object(json);
    if (backend->split)
        write_split(json, backend->split);
}

arn_status arn_record_check_format(arn_context *context, const char *path, const char *text)
{
    static const char KEY[] = "\"format_version\": ";
    const char *member = strstr(text, "\"arenite_version\"") ? strstr(text, KEY) : NULL;
    const long version = member ? strtol(member + strlen(KEY), NULL, 10) : 0;
    if (version > FORMAT_VERSION)
        return ARN_FAIL(context, ARN_BAD_INPUT, "%s: " ARN_LATER_FORMAT, path, version,
                        (long)FORMAT_VERSION);
    return ARN_OK;
}

/* Quotes within a string are escaped, so no text of the user's can pass for these members. */
arn_status arn_record_inspect(arn_arena *arena, const char *folder, const char *command,
                              uint64_t fingerprint, arn_record_state *state)
{
    const size_t most = 65536;
    const char *path = arn_arena_print(arena, "%s/run.json", folder);
    const char *of_command = arn_arena_print(arena, "\"command\": \"%s\"", command);
    const char *of_inputs = arn_arena_print(arena, "\"fingerprint\": \"" FINGERPRINT, fingerprint);
    char *text = ARN_NEW(arena, char, most + 1);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_peek(arena->context, path, text, most + 1));
    ARN_TRY(arn_record_check_format(arena->context, path, text));
    state->is_of_command = strstr(text, of_command);
    state->has_succeeded = strstr(text, "\"status\": \"ok\"");
    state->is_complete = state->is_of_command && state->has_succeeded;
    state->is_same = strstr(text, of_inputs);
    return ARN_OK;
}
