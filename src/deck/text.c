#include "deck/text.h"

#include "deck/reader.h"

static arn_status read_transcript(arn_deck_text *text)
{
    const arn_model *model = text->model;
    ARN_TRY(arn_read_deck(text->transcript, model->path));
    if (text->transcript->model->fingerprint != model->fingerprint)
        return ARN_FAIL(text->transcript->context, ARN_BAD_INPUT,
                        "%s: the deck has changed since it was read; read it again", model->path);
    return ARN_OK;
}

arn_status arn_deck_text_read(arn_context *context, const arn_model *model, arn_deck_text **text)
{
    arn_arena arena = {.context = context};
    arn_reader *transcript = ARN_NEW(&arena, arn_reader, 1);
    *text = transcript ? ARN_NEW(&arena, arn_deck_text, 1) : NULL;
    if (!*text) {
        arn_arena_release(&arena);
        return ARN_NO_MEMORY;
    }
    *transcript = (arn_reader){.context = context, .keeps_transcript = true};
    **text = (arn_deck_text){arena, model, transcript};

    const arn_status status = read_transcript(*text);
    if (status != ARN_OK) {
        arn_deck_text_destroy(*text);
        *text = NULL;
    }
    return status;
}

void arn_deck_text_destroy(arn_deck_text *text)
{
    if (!text)
        return;
    arn_arena_release(&text->transcript->scratch);
    arn_model_destroy(text->transcript->model);
    arn_arena_release(&text->arena);
}
