// Reloads the page when the preview has a newer version of the site.
(function () {
  "use strict";

  const version = document.currentScript?.dataset.version ?? "";
  const retryMilliseconds = 1000;
  /** @type {AbortController | undefined} */
  let waiting;

  /** Only a visible page waits, since browsers allow few open requests to one server. */
  function wait() {
    waiting?.abort();
    if (document.hidden) return;
    const { signal } = (waiting = new AbortController());
    fetch("/.preview/version?after=" + version, { signal })
      .then((response) => response.text())
      .then((latest) => (latest === version ? wait() : location.reload()))
      .catch(() => signal.aborted || setTimeout(wait, retryMilliseconds));
  }

  // The server can only append to a page. Above it, the banner covers nothing.
  const banner = document.getElementById("preview-banner");
  if (banner) document.body.prepend(banner);
  document.addEventListener("visibilitychange", wait);
  wait();
})();
