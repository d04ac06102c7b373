import { serve } from 'slicewise/worker';
import { functions } from './functions.js';

serve(functions);
