// Which part of the plane the picture shows, and where the next zoom goes.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { span: number }} View Its centre and its width, in the plane. */

/** As in picture.h. */
export const WIDTH = 800;
export const HEIGHT = 450;

export const ITERATIONS = 2000;
export const ZOOM = 4;

/** @type {View} */
export const HOME = { x: -0.65, y: 0, span: 4.2 };

/** In the valley between the two largest bulbs, where there is detail at every depth. */
export const FIRST_AIM = { x: -0.743643887037, y: 0.131825904205 };

/** Where a point is in the picture, from 0 to 1 each way. @param {View} view @param {Point} point */
export const toPicture = (view, point) => ({
  x: 0.5 + (point.x - view.x) / view.span,
  y: 0.5 - ((point.y - view.y) / view.span) * (WIDTH / HEIGHT),
});

/** The reverse, kept inside the picture. @param {View} view @param {Point} place */
export function toPlane(view, place) {
  const [x, y] = [place.x, place.y].map((part) => Math.min(Math.max(part, 0), 1) - 0.5);
  return { x: view.x + x * view.span, y: view.y - y * view.span * (HEIGHT / WIDTH) };
}
