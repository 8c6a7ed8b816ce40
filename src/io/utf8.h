#ifndef ARN_IO_UTF8_H
#define ARN_IO_UTF8_H

#include <stddef.h>
#include <string.h>

/* The length of the byte-order mark that a text starts with, or 0. */
static inline size_t arn_utf8_mark_length(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* The length of the well-formed UTF-8 character at `text`, or 0 (RFC 3629, section 4). */
static inline size_t arn_utf8_length(const unsigned char *text)
{
    const unsigned lead = text[0];
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;

    /* The second byte's range rules out overlong forms, surrogates and all past U+10FFFF. */
    const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < lowest || text[1] > highest)
        return 0;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

#endif
