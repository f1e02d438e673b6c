// What every page gets: folded content opens when it is linked to or printed, the
// contents rail follows the reader, and citations can be copied. The other scripts share its helpers.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children Strings stay text.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function create(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {() => void} action
 * @param {...(Node | string)} label
 */
function createButton(action, ...label) {
  const button = create("button", "", ...label);
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const closed = Array.from(document.querySelectorAll("details")).filter((details) => !details.open && details.contains(target));
  for (const details of closed) details.open = true;
  if (closed.length > 0) target?.scrollIntoView();
}

/** Of long lists, and of the outline that repeats the map, paper shows only those that the reader has opened. */
function unfoldForPrint() {
  const folded = Array.from(document.querySelectorAll("details")).filter((details) => !details.open && !details.matches(".folded, .validated, .outline"));
  for (const details of folded) details.open = true;
  window.addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
}

function followReader() {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const link = document.querySelector(`.rail a[href="#${target.id || target.lastElementChild?.id}"]`);
        if (link) link.ariaCurrent = isIntersecting ? "location" : null;
      }
    },
    { rootMargin: "-20% 0px -80%" },
  );
  for (const section of document.querySelectorAll(".railed section[id]")) observer.observe(section.closest(".part") ?? section);
}

/** @param {Element} box */
function enableCopying(box) {
  const text = box.firstElementChild;
  if (!text) return;
  const button = createButton(async () => {
    // Where the clipboard is refused, the text is at least selected.
    getSelection()?.selectAllChildren(text);
    const copied = await navigator.clipboard?.writeText(text.textContent ?? "").then(() => true, () => false);
    button.textContent = copied ? "Copied" : "Selected";
  }, "Copy");
  box.append(button);
}

revealTarget();
followReader();
document.querySelectorAll(".copyable").forEach(enableCopying);
window.addEventListener("hashchange", revealTarget);
window.addEventListener("beforeprint", unfoldForPrint);
