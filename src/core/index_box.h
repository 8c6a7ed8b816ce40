/* Boxes of the nodes or cells of a regular grid. */
#ifndef ARN_CORE_INDEX_BOX_H
#define ARN_CORE_INDEX_BOX_H

enum {
    ARN_X,
    ARN_Y,
    ARN_Z
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define FOR_AXES(axis) for (int axis = 0; (axis) < 3; (axis)++)

/* The indices from `low` up to `high`. */
typedef struct arn_index_box {
    int low[3], high[3];
} arn_index_box;

static inline int arn_clamped(long value, long low, long high)
{
    return (int)(value < low ? low : value > high ? high : value);
}

static inline int arn_rounded_up(int count, int unit)
{
    return (count + unit - 1) / unit * unit;
}

static inline int arn_box_length(const arn_index_box *box, int axis)
{
    return box->high[axis] - box->low[axis];
}

static inline long arn_box_nodes(const arn_index_box *box)
{
    return (long)arn_box_length(box, ARN_X) * arn_box_length(box, ARN_Y) *
           arn_box_length(box, ARN_Z);
}

static inline arn_index_box arn_box_common(arn_index_box box, const arn_index_box *other)
{
    FOR_AXES (axis) {
        box.low[axis] = arn_clamped(box.low[axis], other->low[axis], other->high[axis]);
        box.high[axis] = arn_clamped(box.high[axis], box.low[axis], other->high[axis]);
    }
    return box;
}

/* Goes on to a box's next node, with x fastest. */
static inline void arn_box_step(const arn_index_box *box, int node[3])
{
    for (int axis = ARN_X; ++node[axis] == box->high[axis] && axis < ARN_Z; axis++)
        node[axis] = box->low[axis];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): declares a name */
#define FOR_BOX(node, box)                                                     \
    for (int node[3] = {(box).low[ARN_X], (box).low[ARN_Y], (box).low[ARN_Z]}; \
         arn_box_nodes(&(box)) > 0 && node[ARN_Z] < (box).high[ARN_Z]; arn_box_step(&(box), node))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
