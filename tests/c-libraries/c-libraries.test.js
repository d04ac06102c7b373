// One process, because both parts install tools and sources, and two installs would collide.
import './examples.js';
import './libraries.js';
