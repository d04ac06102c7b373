/* A picture of the Mandelbrot set, which knows nothing of scheduling. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>

enum {
  WIDTH = 800,
  HEIGHT = 450,
  STRIP_WIDTH = 50, /* a strip is part of one row: a fraction of a millisecond's work */
  STRIPS = WIDTH / STRIP_WIDTH * HEIGHT
};

typedef struct picture {
  double x; /* of its centre */
  double y;
  double span;
  int iterations;
  int next_strip;
} picture;

/* Draws the next strip. False when the picture is complete. */
bool draw_strip(picture *p);

/* Calls `Module.onRows` with the number of finished rows, and the pixels. */
void show_rows(const picture *p);

/* Calls `Module.onEnd` with whether the picture was completed. */
void show_end(const picture *p);

#endif
