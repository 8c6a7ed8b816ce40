#include "dns/case/formula.h"

#include "io/number_text.h"

#include <math.h>
#include <muParserDLL.h>
#include <string.h>

struct arn_dns_formula {
    muParserHandle_t parser;
    const arn_yaml *node;
    double place[3];
    bool has_failed;
    double failed_at[3];
    arn_dns_formula *next;
};

static void release(void *handle)
{
    mupRelease(((arn_dns_formula *)handle)->parser);
}

static double evaluate(void *user, const double place[3])
{
    arn_dns_formula *formula = user;
    memcpy(formula->place, place, sizeof formula->place);
    const double value = mupEval(formula->parser);
    if (isfinite(value))
        return value;
    if (!formula->has_failed)
        memcpy(formula->failed_at, place, sizeof formula->failed_at);
    formula->has_failed = true;
    return 0;
}

/* To the library, "1,5" is two formulas, and "x=1" an assignment. */
static const char *fault_of(muParserHandle_t parser, const char *text)
{
    int count = 0;
    mupSetExpr(parser, text);
    mupEvalMulti(parser, &count);
    if (mupError(parser))
        return mupGetErrorMsg(parser);
    for (const char *sign = text; (sign = strchr(sign, '=')); sign += 1 + (sign[1] == '='))
        if (sign[1] != '=' && (sign == text || !strchr("<>!", sign[-1])))
            return "a comparison is written ==";
    return count == 1 ? NULL : "the decimal mark is a point";
}

static arn_dns_formula *parse(arn_settings *settings, const arn_yaml *node)
{
    arn_dns_formula *formula = ARN_NEW(settings->arena, arn_dns_formula, 1);
    if (!formula)
        return NULL;
    *formula = (arn_dns_formula){.parser = mupCreate(muBASETYPE_FLOAT), .node = node};
    arn_arena_guard(formula, 0, release);
    mupDefineConst(formula->parser, "pi", M_PI);
    FOR_AXES (axis)
        mupDefineVar(formula->parser, (char[]){"xyz"[axis], '\0'}, &formula->place[axis]);
    const char *fault = fault_of(formula->parser, node->text);
    if (fault)
        arn_settings_refuse(settings, node, "'%.60s' is no number or formula: %.200s", node->text,
                            fault);
    return fault ? NULL : formula;
}

bool arn_dns_read_function(arn_settings *settings, const arn_yaml *node, arn_dns_formula **formulas,
                           arn_dns_function *function)
{
    if (!node || node->kind != ARN_YAML_TEXT ||
        arn_parse_number(node->text, '.', &function->constant))
        return arn_setting_number(settings, node, -INFINITY, INFINITY, &function->constant);
    arn_dns_formula *formula = parse(settings, node);
    if (!formula)
        return false;
    const bool varies = mupGetExprVarNum(formula->parser) > 0;
    if (varies && formulas) {
        formula->next = *formulas;
        *function = (arn_dns_function){0, evaluate, *formulas = formula};
        return true;
    }
    function->constant = mupEval(formula->parser);
    if (!varies && isfinite(function->constant))
        return true;
    arn_settings_refuse(settings, node, "'%.60s' is not %s", node->text,
                        varies ? "the same everywhere, as it must be here" : "finite");
    return false;
}

bool arn_dns_read_number(arn_settings *settings, const arn_yaml *node, double low, double high,
                         double *value)
{
    arn_dns_function function = {0};
    if (!arn_dns_read_function(settings, node, NULL, &function))
        return false;
    char digits[32];
    arn_format(digits, sizeof digits, "%.17g", function.constant);
    arn_yaml worked_out = *node;
    worked_out.text = digits;
    return arn_setting_number(
        settings, arn_parse_number(node->text, '.', &function.constant) ? node : &worked_out, low,
        high, value);
}

arn_status arn_dns_check_formulas(arn_settings *settings, const arn_dns_formula *formulas)
{
    for (const arn_dns_formula *formula = formulas; formula; formula = formula->next)
        if (formula->has_failed)
            return arn_settings_fail(settings, formula->node,
                                     "'%.60s' is not finite at (%g, %g, %g)", formula->node->text,
                                     formula->failed_at[0], formula->failed_at[1],
                                     formula->failed_at[2]);
    return ARN_OK;
}
