#ifndef SW_WASM_MEMORY_H
#define SW_WASM_MEMORY_H

#include <slicewise/allocator.h>

/* An allocator for exactly one block, which lies at the end of linear memory and grows with it. */
sw_allocator sw_wasm_allocator(void);

#endif
