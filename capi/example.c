/* What a game does with minpush: solve a level, search a frame at a time, follow hints and verify moves. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minpush.h"

static void need(MinpushCode code) {
    if (code != MINPUSH_CODE_OK) {
        fprintf(stderr, "minpush: %s\n", minpush_last_error());
        exit(1);
    }
}

static void solve(const MinpushLevel *level) {
    MinpushOptions options = {.minimize = "pushes,moves", .time_limit = 60};
    MinpushReport *report;
    need(minpush_solve(level, &options, &report));
    if (report->status == MINPUSH_STATUS_OPTIMAL)
        printf("proved: %" PRId64 " pushes, %" PRId64 " moves\n", report->pushes, report->moves);
    minpush_report_free(report);
}

static void solve_by_frames(const MinpushLevel *level) {
    MinpushSearch *search;
    MinpushReport *report;
    need(minpush_search_new(level, NULL, &search));
    for (bool done = false; !done;) {
        need(minpush_search_step(search, 0.004, &done));
        /* Draw a frame. minpush_search_report has the best solution and bound so far. */
    }
    need(minpush_search_report(search, &report));
    printf("by frames: %" PRId64 " pushes\n", report->pushes);
    minpush_report_free(report);
    minpush_search_free(search);
}

static void follow_hints(const MinpushLevel *level) {
    char played[256] = "";
    MinpushHint *last = NULL;
    do {
        MinpushLevel *position;
        MinpushHint *hint;
        MinpushOptions options = {.solution = last ? last->solution + strlen(last->moves) : NULL};
        need(minpush_level_after(level, played, &position));
        need(minpush_hint(position, &options, &hint));
        if (hint->status == MINPUSH_HINT_STATUS_HINT)
            strncat(played, hint->moves, sizeof played - strlen(played) - 1);
        minpush_level_free(position);
        minpush_hint_free(last);
        last = hint;
    } while (last->status == MINPUSH_HINT_STATUS_HINT);
    minpush_hint_free(last);

    MinpushVerdict *verdict;
    need(minpush_verify(level, played, &verdict));
    printf("by hints: %s\n", verdict->valid ? "solved" : verdict->message);
    minpush_verdict_free(verdict);
}

int main(void) {
    const char *text = "########\n"
                       "#      #\n"
                       "#@$  . #\n"
                       "# $  . #\n"
                       "########\n";
    MinpushLevel *level;
    need(minpush_level_parse(text, 1, NULL, &level));
    solve(level);
    solve_by_frames(level);
    follow_hints(level);
    minpush_level_free(level);
    return 0;
}
