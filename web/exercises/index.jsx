import pop from 'source:./code/pop.js';
import popSolution from 'source:./code/pop-solution.js';
import push from 'source:./code/push.js';
import pushSolution from 'source:./code/push-solution.js';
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
  'exercise-push',
  <CodeExercise
    name="push"
    start={push}
    solution={pushSolution}
    hint={
      <p>
        Keep the new task’s index in a variable. While that index is above 0, compare the task with
        its parent. If the task comes first, swap the two and carry on from the parent’s index. If
        the parent comes first, you are done.
      </p>
    }
  />,
);

mount(
  'exercise-pop',
  <CodeExercise
    name="pop"
    start={pop}
    solution={popSolution}
    hint={
      <p>
        The sinking task can have two children, one or none. Pick the child that comes first, since
        only that child may become the parent of the other. Swap if the child also comes before the
        sinking task, and stop if it does not.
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
