#include "match/parameters/random.h"

#include <math.h>
#include <stdint.h>

/* SplitMix64, of Steele, Lea and Flood. */
static uint64_t next_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Above 0, and up to 1. */
static double next_uniform(uint64_t *state)
{
    return ldexp((double)(next_bits(state) >> 11) + 1, -53);
}

void arn_draw_normal(arn_draw draw, int count, double *values)
{
    uint64_t state = (uint64_t)draw.seed;
    state = next_bits(&state) + (uint64_t)draw.member;
    state = next_bits(&state) + (uint64_t)draw.round;
    state = next_bits(&state);
    for (int k = 0; k < count; k++) { /* Box and Muller */
        const double radius = sqrt(-2 * log(next_uniform(&state)));
        values[k] = radius * cos(2 * M_PI * next_uniform(&state));
    }
}
