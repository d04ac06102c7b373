#include "picture.h"

#include <emscripten/emscripten.h>
#include <math.h>
#include <stdint.h>

static uint8_t pixels[HEIGHT][WIDTH][4];

/* clang-format off */
EM_JS(void, on_rows, (int rows, const void *start, int width, int height), {
  const bytes = new Uint8ClampedArray(HEAPU8.buffer, start, width * height * 4);
  Module['onRows'](rows, new ImageData(bytes, width));
})
EM_JS(void, on_end, (bool completed), { Module['onEnd'](!!completed); })
/* clang-format on */

/* How many steps the point takes to escape, with a fraction; below 0 if it stays. */
static double escape_time(double x, double y, int iterations) {
  double real = 0;
  double imaginary = 0;
  for (int step = 0; step < iterations; step++) {
    double square = real * real + imaginary * imaginary;
    if (square > 256) {
      return step + 4 - log2(log2(square));
    }
    double next_real = real * real - imaginary * imaginary + x;
    imaginary = 2 * real * imaginary + y;
    real = next_real;
  }
  return -1;
}

static void colour(uint8_t *pixel, double time) {
  static const uint8_t shades[][3] = {
      {16, 22, 44}, {31, 95, 203}, {250, 248, 243}, {245, 169, 79}, {110, 36, 30}};
  const int count = sizeof(shades) / sizeof(shades[0]);
  double place = time > 4 ? (sqrt(time) - 2) / 3 : 0;
  const uint8_t *from = shades[(int)place % count];
  const uint8_t *to = shades[((int)place + 1) % count];
  for (int channel = 0; channel < 3; channel++) {
    pixel[channel] =
        (uint8_t)(from[channel] + (to[channel] - from[channel]) * (place - (int)place));
  }
  pixel[3] = UINT8_MAX;
}

bool draw_strip(picture *p) {
  int row = p->next_strip * STRIP_WIDTH / WIDTH;
  int first = p->next_strip * STRIP_WIDTH % WIDTH;
  double scale = p->span / WIDTH;
  double y = p->y - (row + 0.5 - HEIGHT / 2.0) * scale;
  for (int column = first; column < first + STRIP_WIDTH; column++) {
    double x = p->x + (column + 0.5 - WIDTH / 2.0) * scale;
    colour(pixels[row][column], escape_time(x, y, p->iterations));
  }
  return ++p->next_strip < STRIPS;
}

void show_rows(const picture *p) {
  on_rows(p->next_strip * STRIP_WIDTH / WIDTH, pixels, WIDTH, HEIGHT);
}

void show_end(const picture *p) {
  on_end(p->next_strip == STRIPS);
}
