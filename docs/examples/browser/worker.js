import { diffLines } from 'diff';
import { serve } from 'slicewise/worker';

serve({ diffLines });
