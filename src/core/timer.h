#ifndef ARN_CORE_TIMER_H
#define ARN_CORE_TIMER_H

/* Wall-clock seconds since some fixed moment. */
double arn_seconds(void);

#endif
