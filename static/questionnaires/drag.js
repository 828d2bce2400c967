// Vertical dragging of a list item, with auto-scroll near the viewport's edges.
const SCROLL_ZONE_PX = 70;
const SCROLL_PX_PER_MS = 0.5;
const MAX_FRAME_MS = 50;
// A smaller pointer movement is a tap, which must not reorder or scroll.
const DRAG_THRESHOLD_PX = 5;

const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

// `onSwap(sibling)` must exchange `item` with that sibling. `onEnd(isCancelled)` is called once.
export function startDrag(item, startEvent, { onSwap, onEnd }) {
  const list = item.parentNode;
  // Viewport coordinates that ignore the dragged item's transform.
  const getTop = (node) => list.getBoundingClientRect().top + node.offsetTop - list.offsetTop;
  const getMidpoint = (node) => getTop(node) + node.offsetHeight / 2;
  const pointerOffset = startEvent.clientY - getTop(item);
  const controller = new AbortController();
  let pointerY = startEvent.clientY;
  let frameId;

  function updatePosition() {
    const bounds = list.getBoundingClientRect();
    const top = clamp(pointerY - pointerOffset, bounds.top, bounds.bottom - item.offsetHeight);
    while (item.previousSibling && top < getMidpoint(item.previousSibling)) onSwap(item.previousSibling);
    const bottom = top + item.offsetHeight;
    while (item.nextSibling && bottom > getMidpoint(item.nextSibling) + 1) onSwap(item.nextSibling);
    item.style.transform = `translateY(${top - getTop(item)}px)`;
  }

  // Runs on every frame, since a stationary pointer fires no events. Stops at the list's ends.
  function scheduleScroll(previousTime) {
    frameId = requestAnimationFrame((time) => {
      const distance = clamp(time - previousTime, 0, MAX_FRAME_MS) * SCROLL_PX_PER_MS;
      const bounds = list.getBoundingClientRect();
      if (pointerY < SCROLL_ZONE_PX && bounds.top < pointerY - pointerOffset) scrollBy(0, -distance);
      const itemBottom = pointerY - pointerOffset + item.offsetHeight;
      if (pointerY > innerHeight - SCROLL_ZONE_PX && bounds.bottom > itemBottom) scrollBy(0, distance);
      updatePosition();
      scheduleScroll(time);
    });
  }

  function handleMove({ clientY }) {
    if (!frameId && Math.abs(clientY - startEvent.clientY) < DRAG_THRESHOLD_PX) return;
    if (!frameId) scheduleScroll(performance.now());
    pointerY = clientY;
    updatePosition();
  }

  function handleEnd({ type }) {
    controller.abort();
    cancelAnimationFrame(frameId);
    item.classList.remove("dragged");
    item.style.transform = "";
    onEnd(type === "pointercancel");
  }

  item.classList.add("dragged");
  const handlers = { pointermove: handleMove, pointerup: handleEnd, pointercancel: handleEnd };
  for (const [type, handler] of Object.entries(handlers)) {
    const listener = (event) => event.pointerId === startEvent.pointerId && handler(event);
    addEventListener(type, listener, { signal: controller.signal });
  }
}
