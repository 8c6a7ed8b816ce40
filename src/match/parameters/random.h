/* Random numbers that depend on a seed and on what they are for, and not on the order of work. */
#ifndef ARN_MATCH_PARAMETERS_RANDOM_H
#define ARN_MATCH_PARAMETERS_RANDOM_H

typedef struct arn_draw {
    int seed, member;
    int round; /* 0 for the member's start, and from 1 for the noise on its observations */
} arn_draw;

/* Independent, with mean 0 and variance 1. */
void arn_draw_normal(arn_draw draw, int count, double *values);

#endif
