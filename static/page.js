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

/**
 * Lower case without accents, so that "muller" finds Müller.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/ς/g, "σ");
}

/**
 * Keeps a value in the page's address, so that the view can be shared and gone back to.
 * @param {string} name
 * @param {string} value Empty to drop it.
 */
function remember(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  if (address.href !== location.href) history.replaceState(null, "", address.href);
}

/**
 * Shows a group of controls, sets them from the address, and keeps the address in step.
 * @param {HTMLElement} group
 * @param {(values: Record<string, string>) => void} apply Called now, and after each change.
 */
function connectControls(group, apply) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = group.querySelectorAll("input, select");
  const values = () => Object.fromEntries(Array.from(controls, (control) => [control.name, control.value]));
  for (const control of controls) {
    const value = new URLSearchParams(location.search).get(control.name) ?? "";
    // The address may ask for something that this page of a list does not have.
    if (control instanceof HTMLSelectElement && !Array.from(control.options).some((option) => option.value === value)) {
      control.add(new Option(value));
    }
    control.autocomplete = "off";
    control.value = value;
    control.addEventListener("input", () => {
      remember(control.name, control.value);
      apply(values());
    });
  }
  group.hidden = false;
  apply(values());
}

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const folded = target?.closest("details");
  if (target && folded && !folded.open) {
    folded.open = true;
    target.scrollIntoView();
  }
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
        const link = document.querySelector(`.rail a[href="#${target.id}"]`);
        if (link) link.ariaCurrent = isIntersecting ? "location" : null;
      }
    },
    { rootMargin: "-20% 0px -80%" },
  );
  for (const section of document.querySelectorAll(".railed section[id]")) observer.observe(section);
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
