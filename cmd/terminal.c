/* The bar appears only once a job has run long enough for anyone to wonder. */
#include "terminal.h"

#include "base/clock.h"
#include "events.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, STEP_WIDTH = 24, FIRST_DRAW_MS = 300, REDRAW_MS = 100 };

static bool showing;
static double began_ms;

void terminal_clear(void) {
    if (showing) {
        fputs("\r\033[K", stderr);
        showing = false;
    }
}

static void message_print(const char *event, const char *message) {
    if (events_are_on()) {
        event_message(event, message);
    } else {
        terminal_clear();
        fprintf(stderr, "tellus: %s\n", message);
    }
}

void terminal_say(const char *message) {
    message_print("notice", message);
}

void terminal_complain(const char *message) {
    message_print("error", message);
}

static void bar_draw(const char *step, double fraction, double elapsed_ms) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    }
    char label[STEP_WIDTH + 1] = "";
    for (int i = 0; i < STEP_WIDTH && (unsigned char)step[i] >= ' '; i++) {
        label[i] = step[i];
    }
    const double left_s = elapsed_ms / 1000 * (1 - fraction) / fraction;
    const long whole_s = left_s < 1e6 ? (long)left_s + 1 : 1000000;
    fprintf(stderr, "\r[%s] %3.0f%%  %ld:%02ld left  %s\033[K", bar, 100 * fraction, whole_s / 60,
            whole_s % 60, label);
    showing = true;
}

void terminal_restart_progress(void) {
    began_ms = 0;
}

void terminal_progress(const char *step, double fraction) {
    static double next_ms;
    const double now_ms = clock_ms();
    if (began_ms == 0) {
        began_ms = now_ms;
        next_ms = now_ms + FIRST_DRAW_MS;
    }
    if (now_ms >= next_ms) {
        next_ms = now_ms + REDRAW_MS;
        if (isatty(STDERR_FILENO)) {
            bar_draw(step, fraction < 1 ? fraction : 1, now_ms - began_ms);
        }
    }
}
