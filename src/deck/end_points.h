/* End points of saturation functions: a table's own, and those that ENDSCALE gives a cell. */
#ifndef ARN_DECK_END_POINTS_H
#define ARN_DECK_END_POINTS_H

#include <stdbool.h>

/* By their keywords. L is the lowest saturation, CR the critical one and U the highest. A relative
 * permeability is the curve's largest, or with R that where the other phase stops. */
typedef enum arn_end_point {
    ARN_SWL,
    ARN_SWCR,
    ARN_SWU,
    ARN_SGL,
    ARN_SGCR,
    ARN_SGU,
    ARN_SOWCR,
    ARN_SOGCR,
    ARN_KRW,
    ARN_KRWR,
    ARN_KRG,
    ARN_KRGR,
    ARN_KRO,
    ARN_KRORW,
    ARN_KRORG,
    ARN_PCW,
    ARN_PCG,
    ARN_END_POINTS
} arn_end_point;

typedef enum arn_process {
    ARN_DRAINAGE,
    ARN_IMBIBITION,
    ARN_PROCESSES
} arn_process;

typedef struct arn_scaling {
    bool is_on, has_three_points;
    double *given[ARN_PROCESSES][ARN_END_POINTS]; /* by cell; NULL or NAN leaves the table's */
    double *initial_water;                        /* SWATINIT, or NULL */
} arn_scaling;

/* EHYSTR. It acts on oil beside water, and on gas. */
typedef struct arn_hysteresis {
    bool is_on, follows_killough; /* or else Carlson */
    bool wetting_imbibes;         /* the wetting phases go by their imbibition curves throughout */
    double trapping_correction;   /* Killough's */
} arn_hysteresis;

struct arn_model;
struct arn_saturation_table;

/* `tables` are those of water and of gas, by phase. */
void arn_table_end_points(const struct arn_model *model, struct arn_saturation_table *const *tables,
                          int region, double ends[ARN_END_POINTS]);

/* Returns the cell's table for a process, and sets that table's end points and the cell's. */
int arn_cell_end_points(const struct arn_model *model, struct arn_saturation_table *const *tables,
                        int cell, arn_process process, double of_table[ARN_END_POINTS],
                        double of_cell[ARN_END_POINTS]);

#endif
