/* `shuffle` is pure. But it calls nothing, so clang keeps its array below the stack pointer, where
 * a second call would put its own. */
#include <emscripten.h>

enum {
  CELLS = 8
};

EMSCRIPTEN_KEEPALIVE unsigned shuffle(unsigned rounds) {
  unsigned cells[CELLS] = {0};
  unsigned at = 0;
  for (; rounds > 0; rounds--) {
    at = (at * 5 + cells[at % CELLS]) ^ rounds;
    cells[at % CELLS] += at >> 3;
  }
  return at;
}
