// Which events a user is waiting on. The two lists agree with react-dom 19.
import * as C from '#constants';

/** Each one is a deliberate act, whose result must show before the next. */
const DISCRETE = `
  afterblur auxclick beforeblur beforeinput beforetoggle blur cancel change click close
  compositionend compositionstart compositionupdate contextmenu copy cut dblclick dragend dragstart
  drop focus focusin focusout fullscreenchange fullscreenerror hashchange input invalid keydown
  keypress keyup mousedown mouseup paste pause play pointercancel pointerdown pointerup popstate
  ratechange reset seeked select selectionchange selectstart submit textInput toggle touchcancel
  touchend touchstart volumechange`;

/** These come in streams, so the latest stands for all. */
const CONTINUOUS = `
  drag dragenter dragexit dragleave dragover mouseenter mouseleave mousemove mouseout mouseover
  pointerenter pointerleave pointermove pointerout pointerover resize scroll touchmove wheel`;

/** @type {Map<string | undefined, number>} */
const lanesByType = new Map();
for (const type of DISCRETE.trim().split(/\s+/)) lanesByType.set(type, C.SW_LANE_SYNC);
for (const type of CONTINUOUS.trim().split(/\s+/)) lanesByType.set(type, C.SW_LANE_CONTINUOUS);

/** @param {string | undefined} type */
export function laneOfEventType(type) {
  return lanesByType.get(type) ?? C.SW_LANE_DEFAULT;
}
