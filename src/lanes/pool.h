/* A growing array of equal cells, named by number so that they may move. */
#ifndef SW_POOL_H
#define SW_POOL_H

#include <slicewise/allocator.h>
#include <stdint.h>

enum {
  SW_POOL_LIMIT = 16777215 /* cells in use at once */
};

/* A cell must begin with a uint32_t, which the pool uses while the cell is free. The rest of a
 * free cell stays readable until the next take. Cell 0 is never given out, so 0 can mean none. */
typedef struct sw_pool {
  sw_allocator allocator;
  unsigned char *cells;
  size_t cell_bytes;
  uint32_t capacity;
  uint32_t highest; /* the last cell ever given out */
  uint32_t first_free;
} sw_pool;

void sw_pool_init(sw_pool *pool, sw_allocator allocator, size_t cell_bytes);
void sw_pool_destroy(sw_pool *pool);

/* The number of a zeroed cell, or 0 when there is no room. Pointers into the pool become stale. */
uint32_t sw_pool_take(sw_pool *pool);

/* Makes a cell free. */
void sw_pool_give_back(sw_pool *pool, uint32_t cell);

/* The cell's address, good until the next take. */
void *sw_pool_at(const sw_pool *pool, uint32_t cell);

#endif
