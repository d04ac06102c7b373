import { createRoot } from 'react-dom/client';

const container = /** @type {HTMLElement} */ (document.getElementById('root'));
createRoot(container).render(<h1>Slicewise</h1>);
