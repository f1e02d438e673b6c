// Zoom for an argument map: buttons, Ctrl and the wheel (which is also a trackpad's pinch), and dragging.

const ZOOM_STEP = 1.25;
const MAX_ZOOM = 3;
/** The least scale at which a map's text can be read. */
const LEGIBLE_ZOOM = 0.8;

/**
 * @param {HTMLElement} canvas
 * @param {SVGSVGElement} map
 */
function enableZoom(canvas, map) {
  const { width, height } = map.viewBox.baseVal;
  const level = create("output", "");
  const scale = () => map.getBoundingClientRect().width / width;
  const fitted = () => {
    const style = getComputedStyle(canvas);
    const across = canvas.clientWidth - 2 * parseFloat(style.paddingLeft);
    const down = parseFloat(style.maxHeight) - 2 * (parseFloat(style.paddingTop) + canvas.clientTop);
    return Math.min(1, across / width, down / height);
  };
  const report = () => {
    level.value = `${Math.round(100 * scale())}%`;
    canvas.classList.toggle("pannable", canvas.scrollWidth > canvas.clientWidth || canvas.scrollHeight > canvas.clientHeight);
  };

  /**
   * @param {number} wanted
   * @param {{clientX: number, clientY: number}} [pivot] The point that stays still; by default the middle.
   */
  const zoom = (wanted, pivot) => {
    const frame = canvas.getBoundingClientRect();
    const { clientX, clientY } = pivot ?? { clientX: frame.left + frame.width / 2, clientY: frame.top + frame.height / 2 };
    const before = map.getBoundingClientRect();
    map.style.maxWidth = "none";
    map.style.width = `${Math.floor(width * Math.min(MAX_ZOOM, Math.max(fitted() / ZOOM_STEP, wanted)))}px`;
    const after = map.getBoundingClientRect();
    const growth = after.width / before.width;
    canvas.scrollBy(after.left + (clientX - before.left) * growth - clientX, after.top + (clientY - before.top) * growth - clientY);
    report();
  };

  const out = createButton(() => zoom(scale() / ZOOM_STEP), "−");
  const closer = createButton(() => zoom(scale() * ZOOM_STEP), "+");
  out.ariaLabel = "Zoom out";
  closer.ariaLabel = "Zoom in";
  canvas.before(create("div", "zoom", level, out, closer, createButton(() => zoom(fitted()), "Fit")));
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoom(scale() * Math.exp(-event.deltaY / 300), event);
    },
    { passive: false },
  );
  new ResizeObserver(report).observe(map);

  // A map too wide for its frame starts as small as can be read, at the node that is linked to or else its thesis.
  if (canvas.scrollWidth > canvas.clientWidth) zoom(LEGIBLE_ZOOM);
  const thesis = (map.querySelector(":target") ?? map.querySelector(".top"))?.getBoundingClientRect();
  const frame = canvas.getBoundingClientRect();
  canvas.scrollTo(thesis ? canvas.scrollLeft + thesis.left + thesis.width / 2 - frame.left - frame.width / 2 : 0, 0);
  map.querySelector(":target")?.scrollIntoView({ block: "center" });
}

/**
 * A finger scrolls the map anyway. This lets a mouse do so from its background.
 * @param {HTMLElement} canvas
 * @param {SVGSVGElement} map
 */
function enableDragging(canvas, map) {
  map.addEventListener("pointerdown", ({ pointerId, pointerType, button, target }) => {
    if (pointerType === "mouse" && button === 0 && target instanceof Element && !target.closest("a")) map.setPointerCapture(pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && map.hasPointerCapture(event.pointerId)) canvas.scrollBy(-event.movementX, -event.movementY);
  });
}

document.querySelectorAll(".canvas").forEach((canvas) => {
  const map = canvas.querySelector("svg");
  if (!map || !(canvas instanceof HTMLElement)) return;
  enableZoom(canvas, map);
  enableDragging(canvas, map);
});
