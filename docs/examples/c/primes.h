#include <slicewise/scheduler.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct search {
  int next;
  int limit;
  int found;
} search;

static bool is_prime(int n) {
  for (int divisor = 2; divisor * divisor <= n; divisor++) {
    if (n % divisor == 0) {
      return false;
    }
  }
  return true;
}

static sw_progress count_primes(sw_scheduler *scheduler, void *data) {
  search *s = data;
  while (s->next < s->limit) {
    s->found += is_prime(s->next++);
    if (s->next % 256 == 0 && sw_should_yield(scheduler)) {
      return SW_PAUSE;
    }
  }
  printf("%d primes below %d\n", s->found, s->limit);
  return SW_DONE;
}

static sw_status start_search(sw_scheduler *scheduler, sw_priority priority, int limit) {
  search *s = malloc(sizeof(search));
  if (s == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  *s = (search){.next = 2, .limit = limit};
  return sw_schedule(scheduler, priority, count_primes, s, free, NULL);
}
