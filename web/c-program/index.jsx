import program from 'c-program';
import { mount } from '../shared/mount.jsx';
import { Drawing } from './Drawing.jsx';
import './c-program.css';

mount(
  'c-program',
  program ? (
    <Drawing built={program} />
  ) : (
    <p className="notice">
      This experiment needs Emscripten, and the page was built without it. Install Emscripten, then
      run <code>npm run build</code> again.
    </p>
  ),
);
