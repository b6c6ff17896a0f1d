/* Running a task again and again, and each time failing one allocation, breaking one file or
 * cancelling. Each run must give the error for that and save nothing, or else give just what it
 * gives unhindered, or warn of the broken file. It must leak nothing. */
#ifndef TESTS_STRESS_SHORTAGE_H
#define TESTS_STRESS_SHORTAGE_H

#include "tasks.h"

/* Fails only those requests that are reached through a call which no failure in this program
 * has returned through yet. That tries every check of a result at least once, at little cost. */
void fail_new_call_sites(task *work, const subject *given);

/* Fails every request if is_thorough, and otherwise does the same as that. */
void fail_each_allocation(task *work, const subject *given);

/* A group's setup and teardown, which read the fixtures too. */
int begin_shortages(void **state);
int end_shortages(void **state);

#endif
