/* Simulates a deck: simulate CASE.DATA FOLDER */
#include <arenite/arenite.h>
#include <stdio.h>

int main(int count, char **words)
{
    arn_context *context = count == 3 ? arn_context_create() : NULL;
    if (!context)
        return 2;
    arn_model *model = NULL;
    arn_status status = arn_model_read(context, words[1], &model);
    if (status == ARN_OK)
        status = arn_run_and_destroy(context, model, NULL, words[2]);
    if (status != ARN_OK)
        fprintf(stderr, "%s\n", arn_context_message(context));
    arn_context_destroy(context);
    return status != ARN_OK;
}
