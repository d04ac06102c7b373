import programs from 'c-program';
import { mount } from '../shared/mount.jsx';
import { Drawing } from './Drawing.jsx';
import { Search } from './Search.jsx';
import './c-program.css';

const notBuilt = (
  <p className="notice">
    This experiment needs Emscripten, and the page was built without it. Install Emscripten, then
    run <code>npm run build</code> again.
  </p>
);

mount('c-program', programs ? <Drawing built={programs.fractal} /> : notBuilt);
mount('c-search', programs ? <Search built={programs.queens} /> : notBuilt);
