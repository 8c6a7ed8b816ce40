/* The bodies of requests, and the answers. */
#include "server.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char JSON[] = "application/json";

int note(request *asked, int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(asked->problem, sizeof asked->problem, format, values);
    va_end(values);
    return status;
}

/* Only the page may be shown as one. The address has the token, so no other site may learn it. */
void send_head(const request *asked, int status, const char *type, long long length)
{
    const bool is_page = strncmp(type, "text/html", strlen("text/html")) == 0;
    const bool is_file = !is_page && strcmp(type, JSON) != 0;
    mg_printf(asked->connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %lld\r\n"
              "Content-Security-Policy: frame-ancestors 'none'%s\r\n"
              "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"
              "Cache-Control: no-store\r\nConnection: close\r\n%s%s\r\n",
              status, mg_get_response_code_text(asked->connection, status), type, length,
              is_page ? "" : "; default-src 'none'",
              is_file ? "Content-Disposition: attachment\r\n" : "",
              status == 401 ? "WWW-Authenticate: Bearer\r\n" : "");
}

void send_text(const request *asked, int status, const char *type, const char *text, size_t length)
{
    send_head(asked, status, type, (long long)length);
    mg_write(asked->connection, text, length);
}

int send_json(request *asked, int status, json_t *value)
{
    static const char NO_MEMORY[] = "{\"error\": \"out of memory\"}";
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    status = text ? status : 500;
    send_text(asked, status, JSON, text ? text : NO_MEMORY, strlen(text ? text : NO_MEMORY));
    free(text);
    json_decref(value);
    return status;
}

int send_problem(request *asked, int status)
{
    json_t *answer = json_pack("{ss}", "error", asked->problem);
    return send_json(asked, status,
                     answer ? answer : json_pack("{ss}", "error", "the request is not in UTF-8"));
}

void invite_body(const request *asked)
{
    if (mg_get_header(asked->connection, "Expect"))
        mg_printf(asked->connection, "HTTP/1.1 100 Continue\r\n\r\n");
}

static size_t read_more(void *buffer, size_t size, void *connection)
{
    const int count = mg_read(connection, buffer, size);
    return count > 0 ? (size_t)count : 0;
}

int read_object(request *asked, json_t **object)
{
    const long long length = asked->info->content_length;
    if (length < 0 || length > LARGEST_BODY)
        return note(asked, length < 0 ? 411 : 413, "expected a Content-Length of up to %d",
                    LARGEST_BODY);
    invite_body(asked);
    json_error_t error;
    *object = json_load_callback(read_more, asked->connection, JSON_REJECT_DUPLICATES, &error);
    if (json_is_object(*object))
        return 0;
    const bool is_json = *object != NULL;
    json_decref(*object);
    return note(asked, 400, "expected a JSON object%s%s", is_json ? "" : ": ",
                is_json ? "" : error.text);
}
