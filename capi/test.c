/* Bad arguments, limits, cancelling, and every field of the results, as C sees them. */

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "minpush.h"

#define OK(call) assert((call) == MINPUSH_CODE_OK)
#define FAILS(call, code, words) assert((call) == MINPUSH_CODE_##code && strstr(minpush_last_error(), words))

/* No search proves its fewest moves soon. */
static const char HARD[] = "####################\n#@                 #\n# $ $ $ $ $ $ $ $  #\n"
                           "#  $ $ $ $ $ $ $ $ #\n#                  #\n# ................ #\n"
                           "#                  #\n####################\n";

static void bad_arguments(const MinpushLevel *level) {
    MinpushLevel *parsed = (MinpushLevel *)level;
    MinpushReport *report;
    MinpushSearch *search;
    MinpushHint *hint;
    MinpushVerdict *verdict;
    bool done = false;
    FAILS(minpush_level_parse(NULL, 1, NULL, &parsed), NULL_ARGUMENT, "text");
    assert(parsed == NULL);
    FAILS(minpush_level_parse("#@$.#", 1, NULL, NULL), NULL_ARGUMENT, "out");
    FAILS(minpush_level_parse("#@$.#\xff", 1, NULL, &parsed), NOT_UTF8, "text");
    FAILS(minpush_level_parse("#@$.#", 1, "\xff", &parsed), NOT_UTF8, "symbols");
    FAILS(minpush_level_parse("#####\n# $.#\n#####", 1, NULL, &parsed), BAD_INPUT, "no player");
    FAILS(minpush_level_parse(HARD, 2, NULL, &parsed), BAD_INPUT, "no level 2");
    FAILS(minpush_level_after(NULL, "r", &parsed), NULL_ARGUMENT, "level");
    FAILS(minpush_level_after(level, NULL, &parsed), NULL_ARGUMENT, "moves");
    FAILS(minpush_level_after(level, "u", &parsed), BAD_INPUT, "wall");
    FAILS(minpush_solve(NULL, NULL, &report), NULL_ARGUMENT, "level");
    FAILS(minpush_solve(level, &(MinpushOptions){.minimize = "\xc0"}, &report), NOT_UTF8, "minimize");
    FAILS(minpush_solve(level, &(MinpushOptions){.time_limit = NAN}, &report), BAD_INPUT, "time limit");
    FAILS(minpush_solve(level, &(MinpushOptions){.threads = 1000000}, &report), BAD_INPUT, "threads");
    FAILS(minpush_hint(NULL, NULL, &hint), NULL_ARGUMENT, "level");
    FAILS(minpush_hint(level, &(MinpushOptions){.solution = "\xff"}, &hint), NOT_UTF8, "solution");
    FAILS(minpush_verify(level, NULL, &verdict), NULL_ARGUMENT, "moves");
    FAILS(minpush_search_new(NULL, NULL, &search), NULL_ARGUMENT, "level");
    FAILS(minpush_search_step(NULL, 1, &done), NULL_ARGUMENT, "search");
    assert(done);
    FAILS(minpush_search_report(NULL, &report), NULL_ARGUMENT, "search");
    FAILS(minpush_token_new(NULL), NULL_ARGUMENT, "out");
    FAILS(minpush_token_cancel(NULL), NULL_ARGUMENT, "token");
    OK(minpush_search_new(level, NULL, &search));
    FAILS(minpush_search_step(search, 1, NULL), NULL_ARGUMENT, "done");
    FAILS(minpush_search_step(search, -1, &done), BAD_INPUT, "seconds");
    minpush_search_free(search);
    minpush_search_free(NULL);
}

static void fields(const MinpushLevel *level) {
    MinpushReport *report;
    OK(minpush_solve(level, &(MinpushOptions){.certificate = true}, &report));
    assert(report->status == MINPUSH_STATUS_OPTIMAL && report->limit == MINPUSH_LIMIT_NONE);
    assert(report->pushes == 2 && report->moves == 3 && report->lower_bound == 2);
    assert(!strcmp(report->solution, "rRR") && !report->message && strstr(report->certificate, "bound 2"));
    minpush_report_free(report);

    /* The player has strayed from this solution. */
    MinpushHint *hint;
    OK(minpush_hint(level, &(MinpushOptions){.solution = "RR"}, &hint));
    assert(hint->status == MINPUSH_HINT_STATUS_HINT && hint->direction == 'r' && hint->optimal);
    assert(hint->row == 1 && hint->column == 3 && hint->pushes == 2 && !strcmp(hint->moves, "rR"));
    minpush_hint_free(hint);

    MinpushLevel *dead;
    OK(minpush_level_after(level, "rRRR", &dead));
    OK(minpush_hint(dead, NULL, &hint));
    assert(hint->status == MINPUSH_HINT_STATUS_DEAD && hint->row == -1 && !hint->moves);
    OK(minpush_solve(dead, NULL, &report));
    assert(report->status == MINPUSH_STATUS_UNSOLVABLE && report->pushes == -1 && !report->solution);
    minpush_report_free(report);
    minpush_hint_free(hint);
    minpush_level_free(dead);

    MinpushVerdict *verdict;
    OK(minpush_verify(level, "ru", &verdict));
    assert(!verdict->valid && verdict->step == 2 && verdict->pushes == -1 && strstr(verdict->message, "wall"));
    minpush_verdict_free(verdict);
}

static void *cancel(void *token) {
    OK(minpush_token_cancel(token));
    return NULL;
}

static void limits(const MinpushLevel *hard) {
    MinpushReport *report;
    MinpushSearch *search;
    MinpushToken *token;
    OK(minpush_solve(hard, &(MinpushOptions){.minimize = "moves", .work_limit = 1000}, &report));
    assert(report->limit == MINPUSH_LIMIT_WORK);
    minpush_report_free(report);

    OK(minpush_token_new(&token));
    MinpushOptions endless = {.minimize = "moves", .time_limit = INFINITY, .token = token};
    OK(minpush_search_new(hard, &endless, &search));
    bool done;
    for (int frame = 0; frame < 20; frame++) {
        OK(minpush_search_step(search, 0, &done));
        assert(!done);
    }

    pthread_t other;
    assert(pthread_create(&other, NULL, cancel, token) == 0);
    OK(minpush_solve(hard, &endless, &report));
    assert(report->limit == MINPUSH_LIMIT_CANCELLED && pthread_join(other, NULL) == 0);
    minpush_report_free(report);

    /* A search does not need its token to stay. */
    minpush_token_free(token);
    OK(minpush_search_step(search, INFINITY, &done));
    OK(minpush_search_report(search, &report));
    assert(done && report->limit == MINPUSH_LIMIT_CANCELLED && report->lower_bound > 0);
    minpush_report_free(report);
    minpush_search_free(search);
}

int main(void) {
    MinpushLevel *level, *hard;
    OK(minpush_level_parse("XXXXXXXX\nXS.B.T.X\nXXXXXXXX\n", 1, "X.TBXSX", &level));
    OK(minpush_level_parse(HARD, 1, NULL, &hard));
    bad_arguments(level);
    fields(level);
    limits(hard);
    minpush_level_free(level);
    minpush_level_free(hard);
    return 0;
}
