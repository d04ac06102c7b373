import { serve } from 'slicewise/worker';

await new Promise((resolve) => setTimeout(resolve, 50));
serve({ echo: (value) => value });
