/* What C and C++ keep for each thread. Jobs with stacks share a thread, and can pause anywhere, so
 * each keeps a copy that takes the thread's place during its turns. */
#ifndef SW_THREAD_STATE_H
#define SW_THREAD_STATE_H

#include <errno.h>
#include <stddef.h>

/* The __cxa_eh_globals of the Itanium C++ ABI. Emscripten's -fexceptions keeps them in JavaScript
 * instead, where stacks.js swaps them. */
typedef struct sw_exceptions {
  void *caught;
  unsigned uncaught;
} sw_exceptions;

typedef struct sw_thread_state {
  int error_number;
  sw_exceptions exceptions;
} sw_thread_state;

/* Other linkers refuse a weak name that nothing defines, as in a program without C++. */
#if defined(__ELF__) || defined(__wasm__)
#define SW_SWAPS_EXCEPTIONS
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the ABI chooses the name */
__attribute__((weak)) sw_exceptions *__cxa_get_globals(void);
#endif

static inline void sw_swap_thread_state(sw_thread_state *kept) {
  sw_thread_state next = *kept;
  kept->error_number = errno;
#ifdef SW_SWAPS_EXCEPTIONS
  if (__cxa_get_globals != NULL) {
    kept->exceptions = *__cxa_get_globals();
    *__cxa_get_globals() = next.exceptions;
  }
#endif
  errno = next.error_number;
}

#endif
