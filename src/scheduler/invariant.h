#ifndef SW_INVARIANT_H
#define SW_INVARIANT_H

/* For our own bugs only; bad input gets a status. It traps, since there is no libc to print with.
 */
#ifdef NDEBUG
#define SW_ASSERT(condition) ((void)0)
#else
#define SW_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

#endif
