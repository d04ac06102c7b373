/* The page's picture with Asyncify, which pauses it every 5 ms. */
#include <emscripten/emscripten.h>

#include "../../../web/c-program/picture.h"

/* clang-format off */
EM_ASYNC_JS(void, wait_for_message, (void), {
  const channel = Module['channel'];
  await new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
})
/* clang-format on */

/* emscripten_sleep is the usual way to pause. A message is the fastest: no browser delays it. */
EMSCRIPTEN_KEEPALIVE
void draw(double x, double y, double span, int iterations, bool by_message) {
  picture p = {.x = x, .y = y, .span = span, .iterations = iterations};
  double slice_start = emscripten_get_now();
  while (draw_strip(&p)) {
    if (emscripten_get_now() - slice_start >= 5) {
      show_rows(&p);
      if (by_message) {
        wait_for_message();
      } else {
        emscripten_sleep(0);
      }
      slice_start = emscripten_get_now();
    }
  }
  show_rows(&p);
  show_end(&p);
}
