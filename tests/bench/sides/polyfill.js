import './no-native-scheduler.js';
import 'scheduler-polyfill';

export * from './post-task.js';
