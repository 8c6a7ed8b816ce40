/* Fails each allocation of a task in turn. A build with sanitizers also shows that none leaks. */
#ifndef TESTS_SUPPORT_NO_MEMORY_H
#define TESTS_SUPPORT_NO_MEMORY_H

#include "support/scratch.h"

static inline void fail_each_allocation(scratch *work, arn_status (*task)(scratch *))
{
    arn_context *context = work->context;
    for (long failing = 1;; failing++) {
        arn_clear_message(context);
        context->failing_allocation = failing;
        const arn_status status = task(work);
        if (context->failing_allocation > 0) {
            context->failing_allocation = 0;
            assert_ok(context, status);
            assert_true(failing > 1);
            return;
        }
        assert_int_equal(status, ARN_NO_MEMORY);
        assert_contains(arn_context_message(context), "memory");
    }
}

#endif
