#include "row.h"

static sw_row_entry *entry(const sw_pool *nodes, sw_node_id id) {
  return &sw_node_at(nodes, id)->row;
}

/* A hash, which needs no storage. An entry is never heavier than the one above it. */
static uint32_t weight(sw_node_id id) {
  uint32_t mixed = id * 0x9E3779B1U;
  return (mixed ^ (mixed >> 15U)) * 0x85EBCA6BU;
}

static sw_lanes lanes_in_part(const sw_pool *nodes, sw_node_id part) {
  return part ? entry(nodes, part)->lanes : 0;
}

static void set_above(sw_pool *nodes, sw_node_id part, sw_node_id above) {
  if (part) {
    entry(nodes, part)->above = above;
  }
}

void sw_row_append(sw_pool *nodes, sw_node_id last, sw_node_id id) {
  sw_node_id above = last;
  sw_node_id earlier = 0;
  while (above && weight(above) < weight(id)) {
    earlier = above;
    above = entry(nodes, above)->above;
  }
  *entry(nodes, id) =
      (sw_row_entry){.above = above, .earlier = earlier, .lanes = lanes_in_part(nodes, earlier)};
  set_above(nodes, earlier, id);
  if (above) {
    entry(nodes, above)->later = id;
  }
}

void sw_row_remove(sw_pool *nodes, sw_node_id id) {
  sw_row_entry *gone = entry(nodes, id);
  sw_node_id above = gone->above;
  sw_node_id *gap = &gone->above; /* at the top of the index, no entry points to the gap */
  if (above) {
    sw_row_entry *holder = entry(nodes, above);
    gap = holder->earlier == id ? &holder->earlier : &holder->later;
  }

  /* The two parts below it are merged into one, the heavier entry first. */
  sw_node_id earlier = gone->earlier;
  sw_node_id later = gone->later;
  while (earlier && later) {
    bool takes_earlier = weight(earlier) > weight(later);
    sw_node_id *taken = takes_earlier ? &earlier : &later;
    sw_row_entry *filler = entry(nodes, *taken);
    *gap = *taken;
    filler->above = above;
    above = *taken;
    gap = takes_earlier ? &filler->later : &filler->earlier;
    *taken = *gap;
  }
  *gap = earlier ? earlier : later;
  set_above(nodes, *gap, above);

  for (; above; above = entry(nodes, above)->above) {
    sw_row_entry *changed = entry(nodes, above);
    changed->lanes = sw_node_work(nodes, above) | lanes_in_part(nodes, changed->earlier) |
                     lanes_in_part(nodes, changed->later);
  }
}

void sw_row_mark(sw_pool *nodes, sw_node_id id, sw_lanes lanes) {
  for (; id && (lanes & ~entry(nodes, id)->lanes); id = entry(nodes, id)->above) {
    entry(nodes, id)->lanes |= lanes;
  }
}

void sw_row_clear(sw_pool *nodes, sw_node_id id, sw_lanes lanes) {
  for (; id && (lanes & entry(nodes, id)->lanes); id = entry(nodes, id)->above) {
    entry(nodes, id)->lanes &= ~lanes;
  }
}

/* The nearest entry above `id` that comes after it in the row, or 0. */
static sw_node_id next_above(const sw_pool *nodes, sw_node_id id) {
  sw_node_id above = entry(nodes, id)->above;
  while (above && entry(nodes, above)->later == id) {
    id = above;
    above = entry(nodes, id)->above;
  }
  return above;
}

sw_node_id sw_row_next(const sw_pool *nodes, sw_node_id id, sw_lanes lanes, sw_lanes *passed_over) {
  for (;;) {
    /* On to the following sibling, but past any whole part that lacks these lanes. */
    sw_node_id part = entry(nodes, id)->later;
    if ((lanes_in_part(nodes, part) & lanes) == 0) {
      id = next_above(nodes, id);
    }
    for (; lanes_in_part(nodes, part) & lanes; part = entry(nodes, part)->earlier) {
      id = part;
    }
    *passed_over |= lanes_in_part(nodes, part);

    if (id == 0 || (sw_node_work(nodes, id) & lanes)) {
      return id;
    }
    *passed_over |= sw_node_work(nodes, id);
  }
}
