/* The section `parameters` of the settings. */
#ifndef ARN_MATCH_PARAMETERS_SECTION_H
#define ARN_MATCH_PARAMETERS_SECTION_H

#include "io/settings.h"
#include "match/parameters/parameters.h"

#define ARN_LONGEST_RANGE 1e6
#define ARN_LARGEST_DEVIATION 100.0

/* Faults of the section pile up in the settings. */
arn_status arn_read_parameters(arn_settings *settings, arn_yaml *section, const arn_model *model,
                               arn_parameters *parameters);

#endif
