#include "work.h"

#include "render.h"
#include "schedule.h"
#include "scheduler/invariant.h"

enum {
  /* Passing a node without work takes far less time than asking whether to yield. */
  VISITS_PER_UNIT = 1024
};

/* What a phase returns when it has moved the stint on and has nothing for the caller to do. */
static const sw_work_step no_step = SW_WORK_DONE;

static bool begin(sw_roots *roots, sw_phase phase) {
  if (roots->stint.phase != SW_PHASE_IDLE) {
    return false;
  }
  roots->stint = (sw_stint){.phase = phase};
  return true;
}

bool sw_work_begin_task(sw_roots *roots, sw_root_id id, bool overdue) {
  if (!begin(roots, SW_PHASE_CHOOSE)) {
    return false;
  }
  const sw_root *root = sw_root_at(roots, id);
  roots->stint.root = id;
  roots->stint.noted_task = root->slot.task;
  roots->stint.overdue = overdue;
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
  roots->stint.eager_lane = eager ? roots->event_transition : 0;
  return true;
}

bool sw_work_begin_flush(sw_roots *roots) {
  return begin(roots, SW_PHASE_FLUSH);
}

static sw_work_step begin_render(sw_roots *roots, sw_root_id id, sw_lanes lanes, bool hurried) {
  roots->stint.phase = SW_PHASE_RENDER;
  roots->step_root = id;
  return sw_render_begin(roots, id, lanes, hurried) ? SW_WORK_RESUME_RENDER : SW_WORK_START_RENDER;
}

/* A task carries no lanes: it renders whatever is most urgent by the time it runs. */
static sw_work_step choose(sw_roots *roots) {
  sw_stint *stint = &roots->stint;
  sw_lanes lanes = sw_schedule_next_lanes(roots, stint->root);
  if (lanes == 0) {
    stint->phase = SW_PHASE_IDLE;
    return no_step;
  }
  return begin_render(roots, stint->root, lanes, stint->overdue);
}

/* A root under React 18's timing is listed only for the sake of its sync work. */
static bool stays_listed(const sw_root *root) {
  return root->timing == SW_TIMING_REACT_19 ? root->slot.lane != 0
                                            : (root->ledger.sets.pending & SW_LANES_SYNC) != 0;
}

/* Moves the pass on by one root. */
static sw_work_step pass(sw_roots *roots) {
  sw_stint *stint = &roots->stint;
  if (stint->cursor && !stays_listed(sw_root_at(roots, stint->cursor))) {
    sw_schedule_unlist(roots, stint->cursor);
  }
  stint->cursor = sw_schedule_listed_after(roots, stint->cursor);
  if (stint->cursor == 0) {
    stint->phase = SW_PHASE_FLUSH;
  } else if (sw_root_at(roots, stint->cursor)->timing == SW_TIMING_REACT_19) {
    roots->owes_decision = stint->cursor;
    stint->ends_event = true;
  }
  return no_step;
}

static sw_lanes lanes_to_flush(const sw_roots *roots, sw_root_id id) {
  const sw_root *root = sw_root_at(roots, id);
  sw_lanes eager = roots->stint.eager_lane;
  if (eager && root->timing == SW_TIMING_REACT_19) {
    sw_lanes lanes = sw_lanes_unblocked(&root->ledger.sets) & (eager | (eager - 1));
    return lanes ? lanes | SW_LANE_SYNC : 0;
  }
  sw_lanes lanes = sw_schedule_next_lanes(roots, id);
  return sw_schedule_is_sync(root, lanes) ? lanes : 0;
}

/* Goes round the list until a whole round finds no sync work, since a commit can make more. */
static sw_work_step flush(sw_roots *roots) {
  sw_stint *stint = &roots->stint;
  stint->flushing = true;
  while (roots->may_have_sync_work || stint->eager_lane) {
    stint->cursor = sw_schedule_listed_after(roots, stint->cursor);
    if (stint->cursor == 0) {
      if (!stint->flushed_any) {
        break;
      }
      stint->flushed_any = false;
      continue;
    }
    sw_lanes lanes = lanes_to_flush(roots, stint->cursor);
    if (lanes) {
      stint->flushed_any = true;
      return begin_render(roots, stint->cursor, lanes, true);
    }
  }
  roots->may_have_sync_work = false;
  stint->phase = SW_PHASE_CLOSE;
  return no_step;
}

static sw_work_step close_stint(sw_roots *roots) {
  sw_stint *stint = &roots->stint;
  if (stint->ends_event) {
    roots->event_transition = 0;
  }
  /* A task decides again before it returns, to learn whether it is still the right task. */
  roots->owes_decision = stint->root;
  stint->phase = SW_PHASE_CLOSED;
  return no_step;
}

static sw_work_step end_stint(sw_roots *roots) {
  sw_stint *stint = &roots->stint;
  stint->phase = SW_PHASE_IDLE;
  uint32_t task = stint->root ? sw_root_at(roots, stint->root)->slot.task : 0;
  return task != 0 && task == stint->noted_task ? SW_WORK_CONTINUE : SW_WORK_DONE;
}

static void stop_without_commit(sw_roots *roots, sw_root_id id) {
  sw_schedule_request(roots, id);
  if (roots->stint.flushing) {
    roots->stint.phase = SW_PHASE_FLUSH;
  } else {
    close_stint(roots);
  }
}

static sw_work_step complete_render(sw_roots *roots) {
  sw_root_id id = roots->render.root;
  if (roots->render.suspended) {
    sw_render_set_aside(roots, true);
  }
  if (roots->render.suspended || roots->render.partial) {
    sw_render_discard(roots);
    stop_without_commit(roots, id);
    return no_step;
  }
  sw_root *root = sw_root_at(roots, id);
  sw_render_commit(roots);
  roots->stint.nesting = root->nesting;
  root->nesting = 0;
  roots->stint.committed = id;
  roots->stint.phase = SW_PHASE_COMMITTING;
  roots->step_root = id;
  return SW_WORK_COMMIT;
}

static sw_work_step after_commit(sw_roots *roots) {
  if (roots->stint.committed) {
    sw_schedule_request(roots, roots->stint.committed);
  }
  roots->stint.phase = SW_PHASE_FLUSH;
  return no_step;
}

static sw_work_step between_units(sw_roots *roots) {
  if (roots->render.walk.at == 0) {
    return complete_render(roots);
  }
  roots->stint.phase = SW_PHASE_VISIT;
  return roots->render.sliced ? SW_WORK_ASK_YIELD : no_step;
}

static sw_work_step visit(sw_roots *roots) {
  sw_walk *walk = &roots->render.walk;
  roots->stint.phase = SW_PHASE_RENDER;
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
  SW_ASSERT(roots->stint.phase == SW_PHASE_VISIT && roots->render.sliced);
  stop_without_commit(roots, roots->render.root);
}

void sw_work_report(sw_roots *roots, sw_node_outcome outcome) {
  SW_ASSERT(roots->stint.phase == SW_PHASE_RENDER);
  sw_render *render = &roots->render;
  if (outcome == SW_NODE_DONE || outcome == SW_NODE_LEFT_OUT) {
    render->partial |= outcome == SW_NODE_LEFT_OUT;
    sw_walk_rendered(&render->walk, &roots->nodes);
  } else if (outcome == SW_NODE_SUSPENDED) {
    sw_render_suspend_node(roots);
    /* The rest of the tree is only a prerender now, which is left to a task that can yield. */
    if (!render->sliced) {
      sw_root_id id = render->root;
      sw_render_set_aside(roots, false);
      if (render->walk.at == 0) {
        sw_render_discard(roots);
      }
      stop_without_commit(roots, id);
    }
  }
}

sw_work_step sw_work_next_errand(sw_roots *roots) {
  if (roots->owes_discard) {
    roots->owes_discard = false;
    return SW_WORK_DISCARD;
  }
  if (roots->owes_microtask) {
    roots->owes_microtask = false;
    return SW_WORK_QUEUE_MICROTASK;
  }
  if (roots->owes_decision) {
    roots->step_root = roots->owes_decision;
    roots->owes_decision = 0;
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
  switch (roots->stint.phase) {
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
    return close_stint(roots);
  default:
    return end_stint(roots);
  }
}

sw_work_step sw_work_next(sw_roots *roots) {
  sw_work_step step = no_step;
  while (step == no_step && roots->stint.phase != SW_PHASE_IDLE) {
    step = sw_work_next_errand(roots);
    if (step == no_step) {
      step = advance(roots);
    }
  }
  return step;
}
