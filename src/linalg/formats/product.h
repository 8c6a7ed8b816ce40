/* What the products of all formats share. */
#ifndef ARN_LINALG_FORMATS_PRODUCT_H
#define ARN_LINALG_FORMATS_PRODUCT_H

/* The arguments of arn_operator's multiply, and their values. */
#define PRODUCT_ARGS(VAL, IN, OUT) \
    IN(double, x) VAL(int, with_sums) IN(double, other) OUT(double, y) OUT(double, partials)
#define ARN_PRODUCT_VALUES(space, from, to, against)                            \
    .x = (from), .with_sums = (against) != NULL, .other = (against), .y = (to), \
    .partials = (space)->partials

/* A kernel starts its sums, gives them each entry of y as a vpanel, and ends them. */
#define START_PRODUCT_SUMS() vsum overlap = empty_sum(), square = empty_sum()
#define SUM_PRODUCT_ENTRY(i, entry)                                                             \
    do {                                                                                        \
        FOR_PARTS (k)                                                                           \
            if (with_sums) {                                                                    \
                ADD_TO_PART(overlap, k, (entry).part[k] * load(ENTRY(other, i) + k * DOUBLES)); \
                ADD_TO_PART(square, k, (entry).part[k] * (entry).part[k]);                      \
            }                                                                                   \
    } while (0)
#define END_PRODUCT_SUMS()                    \
    do {                                      \
        if (with_sums) {                      \
            PUBLISH(partials, 2, 0, overlap); \
            PUBLISH(partials, 2, 1, square);  \
        }                                     \
    } while (0)

#endif
