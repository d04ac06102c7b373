/* Lets a test see how much of the program's memory is in use. */
#include <emscripten/emscripten.h>
#include <malloc.h>

EMSCRIPTEN_KEEPALIVE size_t heap_used(void) {
  return mallinfo().uordblks;
}
