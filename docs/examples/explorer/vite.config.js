export default {
  optimizeDeps: {
    include: [
      // Vite would find a worker's import only at its first call, and then reload the page.
      'diff',
      // Needed only inside this repository: Vite converts an installed package's CommonJS by itself.
      ...['json', 'react', 'tasks', 'worker'].map((entry) => `slicewise/${entry}`),
    ],
  },
};
