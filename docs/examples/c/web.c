#include <slicewise/emscripten.h>

#include "primes.h"

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_status status = sw_emscripten_create(NULL, &scheduler);
  if (status != SW_OK) {
    fprintf(stderr, "%s\n", sw_status_message(status));
    return 1;
  }
  start_search(scheduler, SW_PRIORITY_LOW, 1000000);
  start_search(scheduler, SW_PRIORITY_USER_BLOCKING, 100);
  return 0; /* The tasks run from the event loop. */
}
