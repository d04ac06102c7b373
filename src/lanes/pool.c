#include "pool.h"

#include "scheduler/invariant.h"
#include <stdbool.h>

enum {
  FIRST_CAPACITY = 8
};

void sw_pool_init(sw_pool *pool, sw_allocator allocator, size_t cell_bytes) {
  *pool = (sw_pool){.allocator = allocator, .cell_bytes = cell_bytes};
}

void sw_pool_destroy(sw_pool *pool) {
  if (pool->cells) {
    pool->allocator.resize(pool->allocator.context, pool->cells, 0);
  }
}

void *sw_pool_at(const sw_pool *pool, uint32_t cell) {
  SW_ASSERT(cell != 0 && cell <= pool->highest);
  return pool->cells + cell * pool->cell_bytes;
}

static bool grow(sw_pool *pool) {
  uint32_t capacity = pool->capacity ? pool->capacity * 2 : FIRST_CAPACITY;
  if (capacity - 1 > SW_POOL_LIMIT || capacity > SIZE_MAX / pool->cell_bytes) {
    return false;
  }
  void *cells =
      pool->allocator.resize(pool->allocator.context, pool->cells, capacity * pool->cell_bytes);
  if (!cells) {
    return false;
  }
  pool->cells = cells;
  pool->capacity = capacity;
  return true;
}

uint32_t sw_pool_take(sw_pool *pool) {
  uint32_t cell = pool->first_free;
  if (cell != 0) {
    pool->first_free = *(uint32_t *)sw_pool_at(pool, cell);
  } else if (pool->highest + 1 < pool->capacity || grow(pool)) {
    cell = ++pool->highest;
  } else {
    return 0;
  }
  unsigned char *bytes = sw_pool_at(pool, cell);
  for (size_t i = 0; i < pool->cell_bytes; i++) {
    bytes[i] = 0;
  }
  return cell;
}

void sw_pool_give_back(sw_pool *pool, uint32_t cell) {
  *(uint32_t *)sw_pool_at(pool, cell) = pool->first_free;
  pool->first_free = cell;
}
