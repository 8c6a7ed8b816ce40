/* Who may ask, and for which files. */
#include "server.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

bool make_secret(char secret[SECRET_SIZE])
{
    unsigned long long bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits)
        return false;
    snprintf(secret, SECRET_SIZE, "%016llx%016llx", bits[0], bits[1]);
    return true;
}

/* Any other name might be one that a web site has pointed at this machine. The port is free, since
 * a tunnel may have another. */
static bool is_loopback(const char *host)
{
    static const char *const NAMES[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t n = 0; n < sizeof NAMES / sizeof *NAMES; n++) {
        if (strncasecmp(host, NAMES[n], strlen(NAMES[n])) != 0)
            continue;
        const char *port = host + strlen(NAMES[n]);
        return !*port || (*port == ':' && !port[1 + strspn(port + 1, "0123456789")]);
    }
    return false;
}

/* In a time that does not tell how much of it is right. */
static bool is_token(const server *own, const char *text)
{
    if (strlen(text) != strlen(own->token))
        return false;
    unsigned difference = 0;
    for (size_t k = 0; text[k]; k++)
        difference |= (unsigned)(text[k] ^ own->token[k]);
    return difference == 0;
}

/* There is no cookie, which a browser would also send to other ports of this machine. */
static bool has_token(const request *asked)
{
    static const char SCHEME[] = "Bearer ";
    const char *header = mg_get_header(asked->connection, "Authorization");
    if (header && strncasecmp(header, SCHEME, strlen(SCHEME)) == 0)
        return is_token(asked->server, header + strlen(SCHEME));
    const char *query = asked->info->query_string;
    char given[SECRET_SIZE];
    return query && mg_get_var(query, strlen(query), "token", given, sizeof given) > 0 &&
           is_token(asked->server, given);
}

int check_request(request *asked)
{
    static const char SCHEME[] = "http://";
    const char *host = mg_get_header(asked->connection, "Host");
    const char *origin = mg_get_header(asked->connection, "Origin");
    if (!host || !is_loopback(host))
        return note(asked, 403, "the host is not this machine's loopback");
    if (origin && (strncmp(origin, SCHEME, strlen(SCHEME)) != 0 ||
                   strcasecmp(origin + strlen(SCHEME), host) != 0))
        return note(asked, 403, "the request comes from another site");
    if (!has_token(asked))
        return note(asked, 401,
                    "the token is missing or wrong; open the address that the server printed");
    return 0;
}

const char *path_fault(const arn_context *context, const char *path)
{
    json_t *as_text = json_string(path);
    const bool is_text = as_text != NULL;
    json_decref(as_text);
    if (!is_text || strlen(path) > PATH_MAX / 2)
        return "a path must be UTF-8, and at most 2048 bytes long";
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F' || *at == '\\')
            return "a path holds no control character and no backslash";
    for (const char *part = path; part; part = strchr(part, '/') ? strchr(part, '/') + 1 : NULL)
        if (*part == '.' || *part == '/' || !*part)
            return "no part of a path may be empty, or start with a dot";
    return arn_context_allows(context, path) ? NULL : "the path leads out of the served folder";
}

int check_path(request *asked, const char *path)
{
    const char *fault = path_fault(asked->server->context, path);
    return fault ? note(asked, 403, "%s", fault) : 0;
}
