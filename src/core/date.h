/* Calendar dates, as seconds since 1970-01-01 00:00 without time zones or leap seconds. */
#ifndef ARN_CORE_DATE_H
#define ARN_CORE_DATE_H

#include <stdbool.h>

typedef struct arn_date {
    int year, month, day; /* month and day count from 1 */
    int hour, minute;
    double second;
} arn_date;

/* False for a day that the calendar lacks, such as 30 February, or a time outside the day. */
bool arn_date_is_valid(arn_date date);

double arn_date_to_seconds(arn_date date);

/* Rounds to a millisecond. */
arn_date arn_date_from_seconds(double seconds);

/* The month of a three-letter English name in any case, JLY included, or 0. */
int arn_month_from_name(const char *name);

#endif
