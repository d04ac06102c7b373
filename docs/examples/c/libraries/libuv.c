#include <slicewise/loop.h>
#include <uv.h>

#include "../primes.h"

static sw_scheduler *scheduler;
static uv_idle_t idle;   /* active while a task is ready */
static uv_timer_t timer; /* active while every task is delayed */

static double now(void *context) {
  (void)context;
  return (double)uv_hrtime() / 1e6;
}

static void plan(void *context);

static void on_idle(uv_idle_t *handle) {
  (void)handle;
  sw_loop_run(scheduler, 5);
  plan(NULL);
}

static void on_timer(uv_timer_t *handle) {
  (void)handle;
  uv_idle_start(&idle, on_idle);
}

/* Tells libuv when the scheduler next has work. */
static void plan(void *context) {
  (void)context;
  double timeout = sw_loop_timeout(scheduler);
  uv_idle_stop(&idle);
  uv_timer_stop(&timer);
  if (timeout == 0) {
    uv_idle_start(&idle, on_idle);
  } else if (timeout > 0) {
    uv_timer_start(&timer, on_timer, (uint64_t)timeout + 1, 0);
  }
}

/* The program's own timer, which goes on ticking during the long search. */
static void on_tick(uv_timer_t *ticker) {
  static int ticks;
  printf("tick %d\n", ++ticks);
  if (ticks == 3) {
    uv_timer_stop(ticker);
    start_search(scheduler, SW_PRIORITY_USER_BLOCKING, 100);
  }
}

int main(void) {
  uv_loop_t *loop = uv_default_loop();
  uv_idle_init(loop, &idle);
  uv_timer_init(loop, &timer);
  if (sw_loop_create(&(sw_loop_options){.now = now, .on_change = plan}, &scheduler) != SW_OK) {
    return 1;
  }
  start_search(scheduler, SW_PRIORITY_LOW, 5000000);

  uv_timer_t ticker;
  uv_timer_init(loop, &ticker);
  uv_timer_start(&ticker, on_tick, 1, 1);
  uv_run(loop, UV_RUN_DEFAULT);
  sw_destroy(scheduler);
  return 0;
}
