/* Numbers of a case that may be formulas, such as 2*pi or sin(x)*cos(y), through muparser. */
#ifndef ARN_DNS_CASE_FORMULA_H
#define ARN_DNS_CASE_FORMULA_H

#include "dns/mesh/problem.h"
#include "io/settings.h"

typedef struct arn_dns_formula arn_dns_formula;

/* Like those of settings.h. A function of place is added to the list of `formulas`. */
bool arn_dns_read_function(arn_settings *settings, const arn_yaml *node, arn_dns_formula **formulas,
                           arn_dns_function *function);
bool arn_dns_read_number(arn_settings *settings, const arn_yaml *node, double low, double high,
                         double *value);

/* ARN_BAD_INPUT if one of them has been asked for a value that is not finite. It gave 0 there. */
arn_status arn_dns_check_formulas(arn_settings *settings, const arn_dns_formula *formulas);

#endif
