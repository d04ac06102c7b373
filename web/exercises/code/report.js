export function startReport(rows) {
  let next = 0;

  function buildReport() {
    while (next < rows.length) {
      addRow(rows[next]);
      next++;
    }
  }

  scheduleCallback(NormalPriority, buildReport);
}
