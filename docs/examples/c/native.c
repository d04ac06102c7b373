#include <slicewise/blocking.h>

#include "primes.h"

int main(void) {
  sw_scheduler *scheduler = NULL;
  if (sw_blocking_create(NULL, &scheduler) != SW_OK) {
    return 1;
  }
  start_search(scheduler, SW_PRIORITY_LOW, 1000000);
  start_search(scheduler, SW_PRIORITY_USER_BLOCKING, 100);
  sw_blocking_run(scheduler);
  sw_destroy(scheduler);
  return 0;
}
