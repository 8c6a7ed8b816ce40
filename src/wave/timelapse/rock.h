/* The velocity of a porous rock with its fluids. All is in SI units. */
#ifndef ARN_WAVE_TIMELAPSE_ROCK_H
#define ARN_WAVE_TIMELAPSE_ROCK_H

typedef struct arn_material {
    double bulk, shear, density;
} arn_material;

typedef struct arn_rock {
    arn_material mineral, water, oil;
    double critical_porosity, contacts; /* of a loose pack, and of a grain in it */
    double overburden;                  /* the stress for each metre of depth */
    double gas_gravity, temperature;    /* beside air, and in kelvin */
} arn_rock;

/* A quartz sand with brine, a medium oil and a lean gas. */
#define ARN_USUAL_ROCK \
    ((arn_rock){{37e9, 44e9, 2650}, {2.6e9, 0, 1020}, {1e9, 0, 800}, 0.4, 9, 22600, 0.65, 350})

typedef struct arn_rock_state {
    double porosity, depth, pressure, water, gas; /* the last two are saturations */
} arn_rock_state;

double arn_effective_stress(const arn_rock *rock, const arn_rock_state *state);

/* Of pressure waves. */
double arn_rock_velocity(const arn_rock *rock, const arn_rock_state *state);

#endif
