/* The section `observations` of the settings. */
#ifndef ARN_MATCH_OBSERVED_SECTION_H
#define ARN_MATCH_OBSERVED_SECTION_H

#include "io/settings.h"
#include "match/observed/observations.h"

/* Faults of the section pile up in the settings. */
arn_status arn_read_observation_rules(arn_settings *settings, arn_yaml *section,
                                      const arn_model *model, arn_observation_rules *rules);

#endif
