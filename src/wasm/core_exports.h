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

/* The names of the exports. JavaScript reads them from here. They are short because every app's
 * bundle holds each name three times, and no minifier can shorten a name inside a wasm module. */
#define SW_CALL_INIT "a"
#define SW_CALL_TIMEOUT "b"
#define SW_CALL_SCHEDULE "c"
#define SW_CALL_CANCEL "d"
#define SW_CALL_WAKE "e"
#define SW_CALL_SET_PRIORITY "f"
#define SW_CALL_DEADLINE "g"
#define SW_CALL_PENDING "h"
#define SW_CALL_END_SLICE "i"
#define SW_CALL_NEXT "j"
#define SW_CALL_BEGIN_SLICE "k"
#define SW_CALL_SHOULD_YIELD "l"
#define SW_CALL_RESUMPTION "m"
#define SW_CALL_NEXT_BATCH "n"
#define SW_CALL_REQUEST_PAINT "o"
#define SW_CALL_PROMOTE "p"
#define SW_CALL_REQUEST_FAILED "q"
#define SW_CALL_TIMER_DELAY "r"
#define SW_CALL_TIMER_FIRED "s"
#define SW_CALL_SET_SLICE_LENGTH "t"
#define SW_CALL_SET_YIELD_WHEN_OVERDUE "u"

extern sw_core sw_instance;

#endif
