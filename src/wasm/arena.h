#ifndef SW_WASM_ARENA_H
#define SW_WASM_ARENA_H

#include <slicewise/allocator.h>

/* An allocator for a few blocks that only ever double. The last one grows in place; another moves
 * to the end and leaves a gap. A block's gaps add up to less than its size. */
sw_allocator sw_wasm_arena(void);

#endif
