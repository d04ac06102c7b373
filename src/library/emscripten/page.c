/* The Emscripten host on the page's queue. A program that uses only this one links no core.
 *
 * A plain task is a task of the page's. Once it follows the rules for jobs, it is a job of the
 * page's core; or, where the page has no jobs, it waits in a list of paused_lists.h. */
#include <slicewise/emscripten.h>

#include "imports.h"
#include "library/hosts/default_allocator.h"
#include "paused_lists.h"

typedef struct page_host {
  sw_scheduler scheduler;
  bool has_jobs;
  sw_paused_lists paused_lists;
} page_host;

static bool is_page_job(const page_host *host, sw_index index) {
  return host->has_jobs && host->scheduler.records[index].follows_job_rules;
}

static bool enqueue(page_host *host, sw_index index, bool paused, double delay) {
  sw_record *records = host->scheduler.records;
  if (is_page_job(host, index)) {
    return sw_js_page_queue_job(records[index].backend_id, records[index].priority, paused, delay);
  }
  if (paused) {
    sw_paused_add(&host->paused_lists, records, index);
    return true;
  }
  sw_paused_queue_heads(&host->paused_lists, records);
  return sw_js_page_queue_task(records[index].backend_id, records[index].priority, delay);
}

static void wake(sw_scheduler *scheduler, sw_index index, bool paused) {
  if (!enqueue((page_host *)scheduler, index, paused, 0)) {
    /* The page is full or disposed. The task is kept, and a later sw_wake can try again. */
    scheduler->records[index].waiting = true;
  }
}

/* Does for a task of the page's what the core does for a job. */
static sw_progress run_page_task(page_host *host, sw_index index) {
  sw_scheduler *scheduler = &host->scheduler;
  bool was_job = scheduler->records[index].follows_job_rules;
  /* The page would run an overdue one although the slice is used up. */
  if (was_job && sw_js_page_should_yield()) {
    return SW_CONTINUE;
  }
  sw_progress progress = sw_runner_run(scheduler, index);
  if (progress == SW_DONE) {
    /* Code that awaits the job runs after the slice, and must not wait for a paused job. */
    return was_job && host->paused_lists.count > 0 ? SW_WAIT : SW_DONE;
  }
  if (progress != SW_CONTINUE) {
    sw_paused_remove(&host->paused_lists, scheduler->records, index);
  }
  if (progress == SW_PAUSE) {
    wake(scheduler, index, true);
  }
  return progress;
}

static sw_progress take_turn(sw_scheduler *scheduler, sw_index index) {
  page_host *host = (page_host *)scheduler;
  sw_runner_enter(scheduler);
  sw_progress progress =
      is_page_job(host, index) ? sw_runner_run(scheduler, index) : run_page_task(host, index);
  sw_runner_leave(scheduler);
  return progress;
}

static sw_status schedule(sw_scheduler *scheduler, sw_index index, double delay, const char *name) {
  if (sw_js_has_exited()) {
    return SW_ERROR_EXITED;
  }
  sw_js_wait wait = sw_js_page_open(scheduler, take_turn, sw_runner_recover, index, name);
  scheduler->records[index].backend_id = wait;
  if (!enqueue((page_host *)scheduler, index, false, delay)) {
    sw_js_cancel(wait);
    return SW_ERROR_PAGE_REFUSED;
  }
  return SW_OK;
}

static void remove_task(sw_scheduler *scheduler, sw_index index) {
  sw_paused_remove(&((page_host *)scheduler)->paused_lists, scheduler->records, index);
  sw_js_cancel(scheduler->records[index].backend_id);
}

static sw_status set_priority(sw_scheduler *scheduler, sw_index index, sw_priority priority) {
  page_host *host = (page_host *)scheduler;
  sw_record *record = &scheduler->records[index];
  /* Its turn ends with a pause or a wait, after which it is queued with the new priority. */
  bool is_running_job = index == scheduler->running && record->job != NULL;
  bool moved = true;
  if (is_page_job(host, index)) {
    moved = sw_js_page_set_job_priority(record->backend_id, priority);
  } else if (sw_paused_contains(&host->paused_lists, scheduler->records, index)) {
    sw_paused_remove(&host->paused_lists, scheduler->records, index);
    record->priority = priority;
    wake(scheduler, index, true);
  } else if (!record->waiting && !record->detached && !is_running_job) {
    moved = sw_js_page_queue_task(record->backend_id, priority, 0);
  }
  if (!moved) {
    return SW_ERROR_PAGE_REFUSED;
  }
  record->priority = priority;
  return SW_OK;
}

static bool should_yield(const sw_scheduler *scheduler) {
  (void)scheduler;
  return sw_js_page_should_yield();
}

sw_status sw_emscripten_join(const sw_emscripten_options *options, sw_scheduler **scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  *scheduler = NULL;
  if (!sw_js_page_has_scheduler()) {
    return SW_ERROR_NO_PAGE_SCHEDULER;
  }
  sw_emscripten_options chosen = options != NULL ? *options : (sw_emscripten_options){0};
  sw_backend backend = {.schedule = schedule,
                        .remove = remove_task,
                        .wake = wake,
                        .set_priority = set_priority,
                        .should_yield = should_yield};
  *scheduler =
      sw_runner_create(sw_allocator_or_default(chosen.allocator), sizeof(page_host), backend);
  if (*scheduler == NULL) {
    return SW_ERROR_NO_MEMORY;
  }
  *(page_host *)*scheduler =
      (page_host){.scheduler = **scheduler, .has_jobs = sw_js_page_has_jobs()};
  return SW_OK;
}
