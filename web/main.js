// What the whole page needs. The build adds each section's index.jsx after this.
import './styles/tokens.css';
import './styles/type.css';
import './styles/layout.css';
import './styles/contents.css';
import './styles/folds.css';
import './styles/priorities.css';
import './styles/controls.css';
import './styles/figures.css';
import './opening/index.jsx';
import { followReader } from './shared/contents.js';
import { returnToLinks } from './shared/links.js';
import { keepReadersPlace } from './shared/place.js';

followReader();
keepReadersPlace();
returnToLinks();
