#include <slicewise/loop.h>
#include <time.h>

#include "primes.h"

/* A game would use its library's clock, such as glfwGetTime. */
static double now(void *context) {
  (void)context;
  return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  if (sw_loop_create(&(sw_loop_options){.now = now}, &scheduler) != SW_OK) {
    return 1;
  }
  start_search(scheduler, SW_PRIORITY_NORMAL, 1000000);

  int frames = 0;
  while (sw_loop_timeout(scheduler) >= 0) {
    frames++;                  /* Read the input and draw the frame here. */
    sw_loop_run(scheduler, 2); /* Then the tasks get 2 ms. */
  }
  printf("%d frames were drawn meanwhile\n", frames);
  sw_destroy(scheduler);
  return 0;
}
