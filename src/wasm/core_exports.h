/* The core as JavaScript sees it: one scheduler to an instance of the module. */
#ifndef SW_WASM_CORE_EXPORTS_H
#define SW_WASM_CORE_EXPORTS_H

#include "scheduler/core.h"

/* A call costs more than most steps do, so one number carries two answers: a slot in its high bits,
 * and a step's kind or a request in its low ones. */
enum {
  SW_TAG_BITS = 4,
  SW_TAG_MASK = 15,
  /* In place of a tagged slot: */
  SW_REFUSED_NO_MEMORY = 0,
  SW_REFUSED_FULL = -1
};

extern sw_core sw_instance;

#endif
