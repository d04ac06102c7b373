#include "hook_lock.h"

#include "library/runner/turns.h"

/* The priority of the most urgent job in line, or 0, whose line is always empty. */
static sw_priority most_urgent(const sw_hook_lock *lock) {
  for (sw_priority each = SW_PRIORITY_IMMEDIATE; each <= SW_PRIORITY_IDLE; each++) {
    if (lock->lines[each].first != NULL) {
      return each;
    }
  }
  return 0;
}

static void lend_priority(const sw_hook_lock *lock) {
  if (lock->holder != NULL) {
    sw_runner_lend_priority(lock->holder->scheduler, lock->holder->index, most_urgent(lock));
  }
}

static void set_holder(sw_hook_lock *lock, sw_claim *claim) {
  if (lock->holder != NULL && lock->holder != claim) {
    sw_runner_lend_priority(lock->holder->scheduler, lock->holder->index, 0);
  }
  lock->holder = claim;
  lend_priority(lock);
}

static void join_line(sw_claim *claim) {
  sw_line *line = &claim->lock->lines[claim->scheduler->records[claim->index].priority];
  claim->line = line;
  claim->previous = line->last;
  claim->next = NULL;
  *(line->last != NULL ? &line->last->next : &line->first) = claim;
  line->last = claim;
  if (claim->crowd != NULL) {
    claim->crowd->lock = claim->lock;
    claim->crowd->size++;
  }
}

static void leave_line(sw_claim *claim) {
  sw_line *line = claim->line;
  *(claim->previous != NULL ? &claim->previous->next : &line->first) = claim->next;
  *(claim->next != NULL ? &claim->next->previous : &line->last) = claim->previous;
  claim->line = NULL;
  if (claim->crowd != NULL) {
    claim->crowd->size--;
  }
}

static void pass_on(sw_hook_lock *lock) {
  const sw_scheduler *from = lock->holder->scheduler;
  sw_claim *next = lock->lines[most_urgent(lock)].first;
  if (next == NULL) {
    set_holder(lock, NULL);
    return;
  }
  leave_line(next);
  set_holder(lock, next);
  sw_runner_requeue(next->scheduler, next->index);
  if (next->scheduler != from) {
    /* Nobody runs a scheduler after sw_destroy, which had to leave this job in line. */
    sw_runner_free_if_destroyed(next->scheduler);
  }
}

bool sw_claim_is_kept_out(const sw_claim *claim) {
  const sw_claim *holder = claim->lock != NULL ? claim->lock->holder : NULL;
  /* A holder that is running is this job, or runs this job's scheduler and so waits for it. */
  return holder != NULL && holder->scheduler->running != holder->index;
}

sw_progress sw_claim_stand_in_line(sw_claim *claim) {
  join_line(claim);
  lend_priority(claim->lock);
  return sw_runner_detach(claim->scheduler);
}

void sw_claim_take_lock(sw_claim *claim) {
  claim->paused_by_hook = true;
  set_holder(claim->lock, claim);
}

void sw_claim_give_up(sw_claim *claim) {
  claim->paused_by_hook = false;
  if (claim->line != NULL) {
    leave_line(claim);
    lend_priority(claim->lock);
  } else if (claim->lock != NULL && claim->lock->holder == claim) {
    pass_on(claim->lock);
  }
}

void sw_claim_follow_priority(sw_claim *claim) {
  if (claim->line != NULL) {
    leave_line(claim);
    join_line(claim);
    lend_priority(claim->lock);
  }
}
