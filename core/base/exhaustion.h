/* The end of a process that lacks even the few bytes that no plan counts. */
#pragma once

/* Calls the listener, which must end the process without allocating. With none, it aborts. */
void memory_exhausted(void) __attribute__((noreturn));

/* From now on cJSON's allocations, which few callers check, end there too. */
void exhaustion_listen(void (*listener)(void));
