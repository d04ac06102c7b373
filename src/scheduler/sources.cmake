set(core_sources
  src/scheduler/core.c
  src/scheduler/heap.c
  src/scheduler/host_requests.c
  src/scheduler/jobs.c
  src/scheduler/pace.c
  src/scheduler/queues.c
  src/scheduler/ready_queue.c)
