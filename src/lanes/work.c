#include "work.h"

#include "render.h"
#include "schedule.h"
#include "scheduler/invariant.h"

enum {
  /* Passing a node without work takes far less time than asking whether to yield. */
  VISITS_PER_UNIT = 1024
};

/* What a phase returns when it has moved the run on and has nothing for the caller to do. */
static const sw_work_step no_step = SW_WORK_DONE;

static bool begin(sw_roots *roots, sw_phase phase) {
  if (roots->run.phase != SW_PHASE_IDLE) {
    return false;
  }
  roots->run = (sw_run){.phase = phase};
  return true;
}

bool sw_work_begin_task(sw_roots *roots, sw_root_id id, bool overdue) {
  if (!begin(roots, SW_PHASE_CHOOSE)) {
    return false;
  }
  const sw_root *root = sw_root_at(roots, id);
  roots->run.root = id;
  roots->run.noted_task = root->slot.task;
  roots->run.overdue = overdue;
  if (root->timing == SW_TIMING_REACT_18) {
    roots->event_transition = 0;
  }
  return true;
}

bool sw_work_begin_pass(sw_roots *roots, bool eager) {
  if (!begin(roots, SW_PHASE_PASS)) {
    return false;
  }
  roots->pass_queued = false;
  roots->run.eager_lane = eager ? roots->event_transition : 0;
  return true;
}

bool sw_work_begin_flush(sw_roots *roots) {
  return begin(roots, SW_PHASE_FLUSH);
}

static sw_work_step begin_render(sw_roots *roots, sw_root_id id, sw_lanes lanes, bool force_sync) {
  roots->run.phase = SW_PHASE_RENDER;
  roots->step_root = id;
  return sw_render_begin(roots, id, lanes, force_sync) ? SW_WORK_RESUME_RENDER
                                                       : SW_WORK_START_RENDER;
}

/* A task carries no lanes: it renders whatever is most urgent by the time it runs. */
static sw_work_step choose(sw_roots *roots) {
  sw_run *run = &roots->run;
  sw_lanes lanes = sw_schedule_next_lanes(roots, run->root);
  if (lanes == 0) {
    run->phase = SW_PHASE_IDLE;
    return no_step;
  }
  return begin_render(roots, run->root, lanes, run->overdue);
}

/* A root under React 18's timing is listed only for the sake of its sync work. */
static bool stays_listed(const sw_root *root) {
  return root->timing == SW_TIMING_REACT_19 ? root->slot.lane != 0
                                            : (root->lane_state.sets.pending & SW_LANES_SYNC) != 0;
}

/* Moves the pass on by one root. */
static sw_work_step pass(sw_roots *roots) {
  sw_run *run = &roots->run;
  if (run->cursor && !stays_listed(sw_root_at(roots, run->cursor))) {
    sw_schedule_unlist(roots, run->cursor);
  }
  run->cursor = sw_schedule_listed_after(roots, run->cursor);
  if (run->cursor == 0) {
    run->phase = SW_PHASE_FLUSH;
  } else if (sw_root_at(roots, run->cursor)->timing == SW_TIMING_REACT_19) {
    roots->needs_decision = run->cursor;
    run->ends_event = true;
  }
  return no_step;
}

static sw_lanes lanes_to_flush(const sw_roots *roots, sw_root_id id) {
  const sw_root *root = sw_root_at(roots, id);
  sw_lanes eager = roots->run.eager_lane;
  if (eager && root->timing == SW_TIMING_REACT_19) {
    sw_lanes lanes = sw_lanes_unblocked(&root->lane_state.sets) & (eager | (eager - 1));
    return lanes ? lanes | SW_LANE_SYNC : 0;
  }
  sw_lanes lanes = sw_schedule_next_lanes(roots, id);
  return sw_schedule_is_sync(root, lanes) ? lanes : 0;
}

/* Goes round the list until a whole round finds no sync work, since a commit can make more. */
static sw_work_step flush(sw_roots *roots) {
  sw_run *run = &roots->run;
  run->flushing = true;
  while (roots->may_have_sync_work || run->eager_lane) {
    run->cursor = sw_schedule_listed_after(roots, run->cursor);
    if (run->cursor == 0) {
      if (!run->flushed_any) {
        break;
      }
      run->flushed_any = false;
      continue;
    }
    sw_lanes lanes = lanes_to_flush(roots, run->cursor);
    if (lanes) {
      run->flushed_any = true;
      return begin_render(roots, run->cursor, lanes, true);
    }
  }
  roots->may_have_sync_work = false;
  run->phase = SW_PHASE_CLOSE;
  return no_step;
}

static sw_work_step close_run(sw_roots *roots) {
  sw_run *run = &roots->run;
  if (run->ends_event) {
    roots->event_transition = 0;
  }
  /* A task decides again before it returns, to learn whether it is still the right task. */
  roots->needs_decision = run->root;
  run->phase = SW_PHASE_CLOSED;
  return no_step;
}

static sw_work_step end_run(sw_roots *roots) {
  sw_run *run = &roots->run;
  run->phase = SW_PHASE_IDLE;
  uint32_t task = run->root ? sw_root_at(roots, run->root)->slot.task : 0;
  return task != 0 && task == run->noted_task ? SW_WORK_CONTINUE : SW_WORK_DONE;
}

static void stop_without_commit(sw_roots *roots, sw_root_id id) {
  sw_schedule_request(roots, id);
  if (roots->run.flushing) {
    roots->run.phase = SW_PHASE_FLUSH;
  } else {
    close_run(roots);
  }
}

static sw_work_step complete_render(sw_roots *roots) {
  sw_root_id id = roots->render.root;
  if (roots->render.suspended) {
    sw_render_mark_suspended(roots, true);
  }
  if (roots->render.suspended || roots->render.partial) {
    sw_render_discard(roots);
    stop_without_commit(roots, id);
    return no_step;
  }
  sw_root *root = sw_root_at(roots, id);
  sw_render_commit(roots);
  roots->run.nesting = root->nesting;
  root->nesting = 0;
  roots->run.committed = id;
  roots->run.phase = SW_PHASE_COMMITTING;
  roots->step_root = id;
  return SW_WORK_COMMIT;
}

static sw_work_step after_commit(sw_roots *roots) {
  if (roots->run.committed) {
    sw_schedule_request(roots, roots->run.committed);
  }
  roots->run.phase = SW_PHASE_FLUSH;
  return no_step;
}

static sw_work_step between_units(sw_roots *roots) {
  if (roots->render.walk.at == 0) {
    return complete_render(roots);
  }
  roots->run.phase = SW_PHASE_VISIT;
  return roots->render.sliced ? SW_WORK_ASK_YIELD : no_step;
}

static sw_work_step visit(sw_roots *roots) {
  sw_walk *walk = &roots->render.walk;
  roots->run.phase = SW_PHASE_RENDER;
  for (int visits = 0; visits < VISITS_PER_UNIT && walk->at; visits++) {
    roots->step_node = walk->at;
    sw_visit found = sw_walk_visit(walk, &roots->nodes);
    if (found == SW_VISIT_RENDER) {
      return SW_WORK_RENDER_NODE;
    }
    if (roots->reports_visits) {
      return found == SW_VISIT_DESCEND ? SW_WORK_DESCENDED : SW_WORK_SKIPPED;
    }
  }
  return no_step;
}

void sw_work_pause(sw_roots *roots) {
  SW_ASSERT(roots->run.phase == SW_PHASE_VISIT && roots->render.sliced);
  stop_without_commit(roots, roots->render.root);
}

void sw_work_report(sw_roots *roots, sw_node_outcome outcome) {
  SW_ASSERT(roots->run.phase == SW_PHASE_RENDER);
  sw_render *render = &roots->render;
  if (outcome == SW_NODE_DONE || outcome == SW_NODE_LEFT_OUT) {
    render->partial |= outcome == SW_NODE_LEFT_OUT;
    sw_walk_rendered(&render->walk, &roots->nodes);
  } else if (outcome == SW_NODE_SUSPENDED) {
    sw_render_suspend_node(roots);
    /* The rest of the tree is only a prerender now, which is left to a task that can yield. */
    if (!render->sliced) {
      sw_root_id id = render->root;
      sw_render_mark_suspended(roots, false);
      if (render->walk.at == 0) {
        sw_render_discard(roots);
      }
      stop_without_commit(roots, id);
    }
  }
}

sw_work_step sw_work_next_follow_up(sw_roots *roots) {
  if (roots->needs_discard) {
    roots->needs_discard = false;
    return SW_WORK_DISCARD;
  }
  if (roots->needs_microtask) {
    roots->needs_microtask = false;
    return SW_WORK_QUEUE_MICROTASK;
  }
  if (roots->needs_decision) {
    roots->step_root = roots->needs_decision;
    roots->needs_decision = 0;
    return SW_WORK_DECIDE;
  }
  return SW_WORK_DONE;
}

void sw_work_step_failed(sw_roots *roots, sw_work_step step) {
  if (step == SW_WORK_QUEUE_MICROTASK) {
    roots->pass_queued = false;
  } else if (step == SW_WORK_DECIDE) {
    sw_root_at(roots, roots->step_root)->slot = (sw_task_slot){0};
  } else if (step == SW_WORK_RENDER_NODE) {
    sw_work_report(roots, SW_NODE_SUSPENDED);
  }
}

static sw_work_step advance(sw_roots *roots) {
  switch (roots->run.phase) {
  case SW_PHASE_CHOOSE:
    return choose(roots);
  case SW_PHASE_PASS:
    return pass(roots);
  case SW_PHASE_FLUSH:
    return flush(roots);
  case SW_PHASE_RENDER:
    return between_units(roots);
  case SW_PHASE_VISIT:
    return visit(roots);
  case SW_PHASE_COMMITTING:
    return after_commit(roots);
  case SW_PHASE_CLOSE:
    return close_run(roots);
  default:
    return end_run(roots);
  }
}

sw_work_step sw_work_next(sw_roots *roots) {
  sw_work_step step = no_step;
  while (step == no_step && roots->run.phase != SW_PHASE_IDLE) {
    step = sw_work_next_follow_up(roots);
    if (step == no_step) {
      step = advance(roots);
    }
  }
  return step;
}
