// This section has no experiment. Its styles serve the manuals too.
import '../editor/code.css';
import './use-it.css';
import './manual.css';
