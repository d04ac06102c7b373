// The rows of every export: the slices, then one for each priority, by its number.
export const TRACKS = ['Slices', 'Immediate', 'UserBlocking', 'Normal', 'Low', 'Idle'];
export const SLICE_TRACK = 0;
export const TRACK_GROUP = 'Slicewise';
