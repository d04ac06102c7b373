#ifndef SW_FUZZ_INVARIANTS_H
#define SW_FUZZ_INVARIANTS_H

#include "model.h"

/* Aborts unless every slot is in exactly one place, each queue is in order, the counts add up, and
 * the live tasks are the model's. */
void check_invariants(const sw_core *core, const model *m);

#endif
