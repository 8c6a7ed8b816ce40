/* Dates as text. */
#ifndef ARN_IO_DATE_TEXT_H
#define ARN_IO_DATE_TEXT_H

#include "core/date.h"

typedef struct arn_date_text {
    char text[64];
} arn_date_text;

/* ISO 8601, to the second: 2021-03-02, or 2021-03-02T14:30:00 unless it is midnight. */
arn_date_text arn_format_date(double seconds);

/* How to read a date such as 02/03/2021. */
typedef enum arn_date_order {
    ARN_DAY_FIRST,
    ARN_MONTH_FIRST
} arn_date_order;

/* Reads 2021-03-02, 2 Mar 2021, March 2, 2021 or 02/03/2021, with any of "-/., " between the parts
 * and a year of four digits. A time such as 14:30, T14:30:15.5Z or 2:30 PM may follow. Returns
 * false for other text, and for a day that the calendar lacks. */
bool arn_parse_date(const char *text, arn_date_order order, arn_date *date);

#endif
