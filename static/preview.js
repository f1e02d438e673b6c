// Shows the item behind a C1, E1 or V1 while the link is hovered or focused.

/** In milliseconds: long enough for the pointer to pass over a link, or to cross to its preview. */
const PREVIEW_DELAY = 150;
/** In pixels, between a preview and its link or the window's edge. */
const PREVIEW_GAP = 8;

/**
 * A copy of the item that a link leads to or, if that is on another page, the link's title.
 * @param {HTMLElement | SVGElement} link
 * @returns {Node | string}
 */
function previewOf(link) {
  const href = link.getAttribute("href") ?? "";
  const item = href.startsWith("#") ? document.getElementById(href.slice(1)) : null;
  if (!item) return link.dataset.title ?? "";
  const copy = create("div", "item");
  if (item instanceof HTMLTableRowElement) {
    const [id, ...cells] = Array.from(item.cells, (cell) => create("div", "", ...cell.cloneNode(true).childNodes));
    const status = item.closest("details")?.querySelector("summary .badge")?.cloneNode(true) ?? "";
    const series = item.closest("table")?.caption?.textContent ?? "";
    copy.append(create("header", "", create("b", "", id.textContent ?? ""), status), ...cells, create("small", "", series));
  } else {
    copy.append(...item.cloneNode(true).childNodes);
  }
  for (const picture of copy.querySelectorAll(".spot")) picture.remove();
  for (const heading of copy.querySelectorAll("h3, h4")) heading.setAttribute("role", "none");
  for (const inner of copy.querySelectorAll("a")) inner.tabIndex = -1;
  return copy;
}

/**
 * Below the link if there is room, and otherwise above.
 * @param {HTMLElement} card
 * @param {Element} link
 */
function placePreview(card, link) {
  card.style.left = "0";
  const at = link.getBoundingClientRect();
  const { width, height } = card.getBoundingClientRect();
  const above = at.bottom + PREVIEW_GAP + height > innerHeight && at.top > height + PREVIEW_GAP;
  card.style.left = `${scrollX + Math.max(PREVIEW_GAP, Math.min(at.left, document.documentElement.clientWidth - width - PREVIEW_GAP))}px`;
  card.style.top = `${scrollY + (above ? at.top - height - PREVIEW_GAP : at.bottom + PREVIEW_GAP)}px`;
  card.classList.toggle("cut", card.scrollHeight > card.clientHeight);
}

function enablePreviews() {
  const card = Object.assign(create("div", "preview"), { id: "preview", role: "tooltip", hidden: true });
  document.querySelector("main")?.append(card);
  /** @type {Element | null} */
  let shownFor = null;
  let timer = 0;

  /** @param {EventTarget | null} target Anything but a link to an item hides the preview. */
  const show = (target) => {
    clearTimeout(timer);
    const link = target instanceof Element ? target.closest(".ref, .node") : null;
    if (link === shownFor) return;
    shownFor?.removeAttribute("aria-describedby");
    shownFor = link;
    const content = link instanceof HTMLElement || link instanceof SVGElement ? previewOf(link) : "";
    card.replaceChildren(content);
    card.hidden = !content;
    if (!link || !content) return;
    link.setAttribute("aria-describedby", card.id);
    placePreview(card, link);
  };

  // Without a script the title is the preview. With one, the browser would show both.
  for (const link of document.querySelectorAll(".ref[title]")) {
    link.setAttribute("data-title", link.getAttribute("title") ?? "");
    link.removeAttribute("title");
  }
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    clearTimeout(timer);
    if (pointerType !== "touch" && target instanceof Node && !card.contains(target)) timer = setTimeout(() => show(target), PREVIEW_DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !card.contains(target)) show(target.matches(":focus-visible:not(:target)") ? target : null);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  window.addEventListener("hashchange", () => show(null));
}

enablePreviews();
