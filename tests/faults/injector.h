/* Stands in for the C library's allocating and writing calls, for this whole process and its
 * libraries, and makes a chosen one fail. */
#ifndef TESTS_FAULTS_INJECTOR_H
#define TESTS_FAULTS_INJECTOR_H

#include <stdbool.h>

typedef enum fault {
    FAULT_OF_MALLOC,
    FAULT_OF_ONE_WRITE,
    FAULT_OF_FULL_DISK /* that write, and all after it */
} fault;

/* The nth call of that kind from now will fail. */
void arm_fault(fault kind, long nth);

/* Returns whether it came to that call. */
bool disarm_fault(void);

#endif
