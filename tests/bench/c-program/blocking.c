/* The page's picture in one call, without the library. */
#include <emscripten/emscripten.h>

#include "../../../web/c-program/picture.h"

EMSCRIPTEN_KEEPALIVE
void draw(double x, double y, double span, int iterations) {
  picture p = {.x = x, .y = y, .span = span, .iterations = iterations};
  while (draw_strip(&p)) {
  }
  show_rows(&p);
  show_end(&p);
}
