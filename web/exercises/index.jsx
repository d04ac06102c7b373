import report from 'source:./code/report.js';
import reportSolution from 'source:./code/report-solution.js';
import workLoop from 'source:./code/work-loop.js';
import workLoopSolution from 'source:./code/work-loop-solution.js';
import { mount } from '../shared/mount.jsx';
import { CodeExercise } from './CodeExercise.jsx';
import { SortUpdates } from './SortUpdates.jsx';
import './exercises.css';

mount(
  'exercise-report',
  <CodeExercise
    name="startReport"
    start={report}
    solution={reportSolution}
    hint={
      <p>
        One new line is enough. Before each row, ask <code>shouldYield()</code>. If the answer is
        true, return the function that should carry on. The variable <code>next</code> lives outside{' '}
        <code>buildReport</code>, so it remembers the place between slices.
      </p>
    }
  />,
);

mount(
  'exercise-work-loop',
  <CodeExercise
    name="workLoop"
    start={workLoop}
    solution={workLoopSolution}
    hint={
      <p>
        Look at the first task with <code>peek</code> before you take it out. It is overdue when{' '}
        <code>task.expirationTime &lt;= now()</code>, and only a task that is not overdue waits for
        the next slice. To keep a continuation, store it in <code>task.callback</code>, push the
        same task back, and end the slice.
      </p>
    }
  />,
);

mount('exercise-updates', <SortUpdates />);
