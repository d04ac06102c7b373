/* The page's C program: each picture is one task in the page's queue. */
#include <emscripten/emscripten.h>
#include <slicewise/emscripten.h>
#include <stdlib.h>

#include "picture.h"

static sw_scheduler *page;
static sw_handle latest;

static sw_progress draw_in_slices(sw_scheduler *scheduler, void *data) {
  bool more = draw_strip(data);
  while (more && !sw_should_yield(scheduler)) {
    more = draw_strip(data);
  }
  show_rows(data);
  return more ? SW_CONTINUE : SW_DONE;
}

static sw_progress draw_in_one_go(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  while (draw_strip(data)) {
  }
  show_rows(data);
  return SW_DONE;
}

static void discard(void *data) {
  show_end(data);
  free(data);
}

EMSCRIPTEN_KEEPALIVE
sw_status draw(double x, double y, double span, int iterations, bool sliced) {
  picture *p = malloc(sizeof(picture));
  if (p == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  *p = (picture){.x = x, .y = y, .span = span, .iterations = iterations};
  sw_cancel(page, latest); /* harmless if that picture is complete */
  sw_task_fn task = sliced ? draw_in_slices : draw_in_one_go;
  /* Idle, because a Low task would come to outrank new renders after five seconds. */
  return sw_schedule(page, SW_PRIORITY_IDLE, task, p, discard, &latest);
}

EMSCRIPTEN_KEEPALIVE
void stop(void) {
  sw_cancel(page, latest);
}

int main(void) {
  return sw_emscripten_join(NULL, &page);
}
