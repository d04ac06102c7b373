// Sorts events into the kinds of src/lanes/roots.h. The two lists agree with react-dom 19.
import * as C from '#constants';

const DISCRETE = `
  afterblur auxclick beforeblur beforeinput beforetoggle blur cancel change click close
  compositionend compositionstart compositionupdate contextmenu copy cut dblclick dragend dragstart
  drop focus focusin focusout fullscreenchange fullscreenerror hashchange input invalid keydown
  keypress keyup mousedown mouseup paste pause play pointercancel pointerdown pointerup popstate
  ratechange reset seeked select selectionchange selectstart submit textInput toggle touchcancel
  touchend touchstart volumechange`;

const CONTINUOUS = `
  drag dragenter dragexit dragleave dragover mouseenter mouseleave mousemove mouseout mouseover
  pointerenter pointerleave pointermove pointerout pointerover resize scroll touchmove wheel`;

/** @type {Map<string | undefined, number>} */
const kindsByType = new Map([['message', C.SW_EVENT_MESSAGE]]);
for (const type of DISCRETE.trim().split(/\s+/)) kindsByType.set(type, C.SW_EVENT_DISCRETE);
for (const type of CONTINUOUS.trim().split(/\s+/)) kindsByType.set(type, C.SW_EVENT_CONTINUOUS);

/** @param {string | undefined} type */
export function kindOfEvent(type) {
  return kindsByType.get(type) ?? C.SW_EVENT_OTHER;
}
